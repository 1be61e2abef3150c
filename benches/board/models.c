/* Instructions for one call of each approximate model function and of its double-precision twin. */
#include "bench.h"

enum { CALLS = 256 };
static float readings[CALLS], levels[CALLS];
static double precise_readings[CALLS], precise_levels[CALLS];

#define MEASURE(work, contender, call)                              \
    do {                                                            \
        midq_status failures = 0;                                   \
        uint64_t start = board_instructions();                      \
        for (size_t i = 0; i < CALLS; i++) {                        \
            failures |= (call);                                     \
        }                                                           \
        report(work " (instructions)", contender, board_instructions() - start, CALLS); \
        CHECK_OK(failures);                                         \
    } while (0)

#define COMPARE(name, location)                                                                                     \
    do {                                                                                                            \
        float rough;                                                                                                \
        double a, b;                                                                                                \
        MEASURE(#name " cdf", "midq C, approximate f32", midq_approx_##name##_cdf(location, 1.1f, readings[i], &rough));        \
        MEASURE(#name " cdf", "midq C", midq_##name##_cdf(location, 1.1, precise_readings[i], &a));                 \
        MEASURE(#name " quantile", "midq C, approximate f32", midq_approx_##name##_quantile(location, 1.1f, levels[i], &rough)); \
        MEASURE(#name " quantile", "midq C", midq_##name##_quantile(location, 1.1, precise_levels[i], &a));         \
        MEASURE(#name " loss", "midq C, approximate f32",                                                                       \
                midq_approx_##name##_loss(location, 1.1f, readings[i], readings[CALLS - 1 - i], &rough));           \
        MEASURE(#name " loss", "midq C",                                                                            \
                midq_##name##_cdf(location, 1.1, precise_readings[i], &a) |                                         \
                    midq_##name##_cdf(location, 1.1, precise_readings[CALLS - 1 - i], &b));                         \
    } while (0)

int main(void) {
    uint32_t state = 1;
    for (size_t i = 0; i < CALLS; i++) {
        precise_readings[i] = readings[i] = next_float(&state);
        precise_levels[i] = levels[i] = (float)((next_random(&state) >> 8) | 1) / 16777216.0f;
    }
    COMPARE(normal, 0.25f);
    COMPARE(logistic, 0.25f);
    COMPARE(exponential, -6.0f);
    return 0;
}
