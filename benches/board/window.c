/* The running median through the C API, beside the sorted ring that firmware authors write. */
#include "bench.h"

#define READINGS 1000
#define WIDEST 1001

static MIDQ_STORAGE(storage, MIDQ_F32_WINDOW_BYTES(WIDEST));
static union {
    int16_t i16[READINGS];
    float f32[READINGS];
} input;
static uint32_t state = 1;
static char work[64];

/* Fills the window, then counts the instructions of `step` on fresh readings. */
#define MEASURE(T, next, contender, step)                                                        \
    for (int round = 0; round < 3; round++) {                                                    \
        state = 1 + (uint32_t)round;                                                             \
        for (size_t time = 0; time < READINGS; time++) input.T[time] = next(&state);             \
        uint64_t start = board_instructions();                                                   \
        for (size_t time = 0; time < READINGS; time++) step;                                     \
        if (round == 2) report(work, contender, board_instructions() - start, READINGS);         \
    }

#define BENCHMARK(T, C, next)                                                                    \
    /* The ring is the first half of the storage, and the sorted copy the second. */             \
    static __attribute__((noinline)) C T##_sorted_ring(size_t width, size_t *oldest, C value) {  \
        C *ring = (C *)storage, *sorted = ring + width, old = ring[*oldest];                     \
        size_t low = 0, high = width;                                                            \
        ring[*oldest] = value;                                                                   \
        if (++*oldest == width) *oldest = 0;                                                     \
        while (low < high) {                                                                     \
            size_t middle = (low + high) / 2;                                                    \
            if (sorted[middle] < old) low = middle + 1;                                          \
            else high = middle;                                                                  \
        }                                                                                        \
        for (; low + 1 < width && sorted[low + 1] < value; low++) sorted[low] = sorted[low + 1]; \
        for (; low > 0 && sorted[low - 1] > value; low--) sorted[low] = sorted[low - 1];         \
        sorted[low] = value;                                                                     \
        return sorted[width / 2];                                                                \
    }                                                                                            \
    static void T##_benchmark(size_t width) {                                                    \
        midq_##T##_window *window;                                                               \
        size_t oldest = 0, gaps;                                                                 \
        C expected = 0, median;                                                                  \
        double real;                                                                             \
        snprintf(work, sizeof work, "running median of %u " #T ", per reading", (unsigned)width); \
        memset(storage, 0, sizeof storage);                                                      \
        MEASURE(T, next, "sorted ring", expected = T##_sorted_ring(width, &oldest, input.T[time])) \
        CHECK_OK(midq_##T##_window_init(storage, sizeof storage, width, &window));               \
        MEASURE(T, next, "midq push and left_median",                                            \
                (midq_##T##_window_push(window, input.T[time]),                                  \
                 midq_##T##_window_left_median(window, &median)))                                \
        MEASURE(T, next, "midq push_left_median", midq_##T##_window_push_left_median(window, input.T[time], &median)) \
        MEASURE(T, next, "midq push and quantile",                                               \
                (midq_##T##_window_push(window, input.T[time]),                                  \
                 midq_##T##_window_quantile(window, 0.5, MIDQ_METHOD_LINEAR, &real)))            \
        MEASURE(T, next, "midq filter_in_place",                                                 \
                (midq_##T##_window_filter_in_place(window, input.T, READINGS, (midq_ratio){1, 2}, \
                                                   MIDQ_METHOD_LEFT, &gaps),                     \
                 time = READINGS))                                                               \
        CHECK(median == expected && real == expected && input.T[READINGS - 1] == expected);      \
    }
BENCHMARK(i16, int16_t, next_reading)
BENCHMARK(f32, float, next_float)

int main(void) {
    const size_t widths[] = {5, 101, WIDEST};
    for (size_t index = 0; index < COUNT(widths); index++) {
        i16_benchmark(widths[index]);
        f32_benchmark(widths[index]);
    }
    return 0;
}
