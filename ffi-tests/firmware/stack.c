/* Prints the stack that real calls use, for comparison with the bounds read from the code. */
#include "board.h"
#include "check.h"

#define LEN 1000

static union {
    uint16_t u16[LEN];
    float f32[LEN];
    int64_t i64[LEN];
} data;

#define MEASURE(function, ...)                              \
    do {                                                    \
        board_stack_paint();                                \
        midq_status status = function(__VA_ARGS__);         \
        uint32_t used = board_stack_used();                 \
        CHECK_OK(status);                                   \
        printf("%s %lu\n", #function, (unsigned long)used); \
    } while (0)

/* Random, tied, descending and organ-pipe values take different paths through the kernels. */
#define SHAPES 4
static uint32_t reading(int shape, uint32_t i) {
    static uint32_t state = 1;
    if (shape < 2) return next_random(&state) % (shape == 0 ? 60000 : 3);
    return shape == 2 || i > LEN / 2 ? LEN - i : i;
}

#define FILL(type) \
    for (uint32_t i = 0; i < LEN; i++) data.type[i] = reading(shape, i)

#define MEASURE_TYPE(type)                                                                       \
    for (int shape = 0; shape < SHAPES; shape++) {                                               \
        static const double p[] = {0.99, 0.01, 0.5};                                             \
        double out[COUNT(p)];                                                                    \
        midq_quartiles quartiles;                                                                \
        midq_##type##_distribution distribution;                                                 \
        FILL(type);                                                                              \
        MEASURE(midq_##type##_median, data.type, LEN, out);                                      \
        FILL(type);                                                                              \
        MEASURE(midq_##type##_quantiles, data.type, LEN, p, COUNT(p), MIDQ_METHOD_MID, out);     \
        FILL(type);                                                                              \
        MEASURE(midq_##type##_quartiles, data.type, LEN, &quartiles);                            \
        FILL(type);                                                                              \
        MEASURE(midq_##type##_sort, data.type, LEN);                                             \
        MEASURE(midq_##type##_distribution_from_sorted, data.type, LEN, &distribution);          \
        MEASURE(midq_##type##_distribution_quantile, &distribution, 0.3, MIDQ_METHOD_HF8, out);  \
        MEASURE(midq_##type##_distribution_variance, &distribution, out);                        \
    }

int main(void) {
    MEASURE_TYPE(u16)
    MEASURE_TYPE(f32)
    MEASURE_TYPE(i64)
    return 0;
}
