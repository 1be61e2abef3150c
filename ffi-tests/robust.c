/* The robust statistics of each kind of data, and the Hampel filter against the batch calls. */
#include <math.h>

#include "check.h"

#define WIDEST 31
static const midq_ratio THREE = {3, 1}, FIFTH = {1, 5};
static MIDQ_STORAGE(storage, MIDQ_F64_WINDOW_BYTES(WIDEST));

/* The median is 21.5, the MAD 3, the trimmed mean 130 / 6 and the winsorised mean 21.8. */
#define SAMPLE {900, 19, 25, 1, 21, 23, 20, 22, 30, 18}

#define REALS(T, C)                                                                                   \
    static void T##_reals(void) {                                                                     \
        C data[] = SAMPLE;                                                                            \
        midq_##T##_distribution sample;                                                               \
        midq_##T##_window *window;                                                                    \
        double mad[3], trimmed[3], winsorised[3];                                                     \
        CHECK_OK(midq_window_init(storage, sizeof storage, WIDEST, &window));                         \
        for (size_t i = 0; i < COUNT(data); i++) midq_window_push(window, data[i]);                   \
        CHECK_OK(midq_mad(data, COUNT(data), &mad[0]));                                               \
        CHECK_OK(midq_trimmed_mean(data, COUNT(data), 0.2, &trimmed[0]));                             \
        CHECK_OK(midq_winsorised_mean(data, COUNT(data), 0.2, &winsorised[0]));                       \
        CHECK_OK(midq_distribution_from_sorted(data, COUNT(data), &sample));                          \
        CHECK_OK(midq_distribution_mad(&sample, &mad[1]));                                            \
        CHECK_OK(midq_distribution_trimmed_mean(&sample, 0.2, &trimmed[1]));                          \
        CHECK_OK(midq_distribution_winsorised_mean(&sample, 0.2, &winsorised[1]));                    \
        CHECK_OK(midq_window_mad(window, &mad[2]));                                                   \
        CHECK_OK(midq_window_trimmed_mean(window, 0.2, &trimmed[2]));                                 \
        CHECK_OK(midq_window_winsorised_mean(window, 0.2, &winsorised[2]));                           \
        for (size_t i = 0; i < 3; i++)                                                                \
            CHECK(mad[i] == 3 && trimmed[i] == 130.0 / 6 && winsorised[i] == 21.8);                   \
        CHECK_STATUS(midq_window_trimmed_mean(window, 0.6, trimmed), MIDQ_ERROR_INVALID_PROBABILITY); \
    }
REALS(i16, int16_t)
REALS(u64, uint64_t)
REALS(f32, float)

static void fixed_point(void) {
    int16_t data[] = SAMPLE;
    midq_i16_distribution sample;
    midq_i16_window *window;
    midq_i16_fixed mad[3], trimmed[3], winsorised[3];
    CHECK_OK(midq_window_init(storage, sizeof storage, WIDEST, &window));
    for (size_t i = 0; i < COUNT(data); i++) midq_window_push(window, data[i] = (int16_t)-data[i]);
    CHECK_OK(midq_mad_fixed(data, COUNT(data), &mad[0]));
    CHECK_OK(midq_trimmed_mean_fixed(data, COUNT(data), FIFTH, &trimmed[0]));
    CHECK_OK(midq_winsorised_mean_fixed(data, COUNT(data), FIFTH, &winsorised[0]));
    CHECK_OK(midq_distribution_from_sorted(data, COUNT(data), &sample));
    CHECK_OK(midq_distribution_mad_fixed(&sample, &mad[1]));
    CHECK_OK(midq_distribution_trimmed_mean_fixed(&sample, FIFTH, &trimmed[1]));
    CHECK_OK(midq_distribution_winsorised_mean_fixed(&sample, FIFTH, &winsorised[1]));
    CHECK_OK(midq_window_mad_fixed(window, &mad[2]));
    CHECK_OK(midq_window_trimmed_mean_fixed(window, FIFTH, &trimmed[2]));
    CHECK_OK(midq_window_winsorised_mean_fixed(window, FIFTH, &winsorised[2]));
    for (size_t i = 0; i < 3; i++) {
        CHECK(mad[i].whole == 3 && mad[i].fraction == 0);
        CHECK(trimmed[i].whole == -22 && trimmed[i].fraction == UINT32_MAX / 3);
        CHECK(winsorised[i].whole == -22 && winsorised[i].fraction == UINT32_MAX / 5);
    }
}

/* Readings have heavy tails, and `unit` takes their products past 16 bits. */
#define HAMPEL(T, C)                                                                                 \
    static void T##_hampel(size_t width, int unit) {                                                 \
        C readings[80], filtered[COUNT(readings)], latest[WIDEST];                                   \
        midq_##T##_window *window;                                                                   \
        size_t replaced, spikes = 0;                                                                 \
        uint32_t state = (uint32_t)width * 2654435761u;                                              \
        for (size_t time = 0; time < COUNT(readings); time++) {                                      \
            const uint32_t draw = next_random(&state);                                               \
            filtered[time] = readings[time] = (C)(draw % 200 / (1 + draw / 256 % 16) * unit);        \
        }                                                                                            \
        CHECK_OK(midq_window_init(storage, sizeof storage, width, &window));                         \
        CHECK_OK(midq_window_filter_hampel(window, filtered, COUNT(filtered), THREE, 4, &replaced)); \
        CHECK_OK(midq_window_reset(window));                                                         \
        for (size_t time = 0; time < COUNT(readings); time++) {                                      \
            const size_t len = time < width ? time + 1 : width;                                      \
            midq_##T##_filtered step;                                                                \
            double median, mad;                                                                      \
            memcpy(latest, readings + time + 1 - len, len * sizeof(C));                              \
            CHECK_OK(midq_median(latest, len, &median));                                             \
            CHECK_OK(midq_mad(latest, len, &mad));                                                   \
            const double deviation = fabs((double)readings[time] - median);                          \
            const bool is_spike = deviation > 3 * 1.4826 * mad && deviation > 4;                     \
            CHECK_OK(midq_window_push_hampel(window, readings[time], THREE, 4, &step));              \
            CHECK(step.is_replaced == is_spike && step.value == filtered[time]);                     \
            CHECK(step.value == (is_spike ? (C)median : readings[time]));                            \
            spikes += is_spike;                                                                      \
        }                                                                                            \
        CHECK(replaced == spikes && (spikes > 0) == (width > 2));                                    \
        CHECK_OK(midq_window_attach(storage, sizeof storage, &window));                              \
    }
HAMPEL(i16, int16_t)
HAMPEL(u16, uint16_t)
HAMPEL(u32, uint32_t)
HAMPEL(i64, int64_t)
HAMPEL(f32, float)
HAMPEL(f64, double)

static void nan_passes_and_infinity_is_a_spike(void) {
    float readings[] = {20, 21, NAN, 22, INFINITY};
    midq_f32_window *window;
    size_t replaced;
    CHECK_OK(midq_window_init(storage, sizeof storage, 5, &window));
    CHECK_OK(midq_window_filter_hampel(window, readings, COUNT(readings), THREE, 0, &replaced));
    CHECK(replaced == 1 && isnan(readings[2]) && readings[4] == 21.5f);
}

/* The smallest board has no room for one. */
static void only_a_host_filters_in_a_wide_window(void) {
#ifndef __ARM_ARCH_6M__
    static MIDQ_STORAGE(wide, MIDQ_I16_WINDOW_BYTES(4097));
    midq_i16_window *window;
    midq_i16_filtered step;
    size_t count;
    CHECK_OK(midq_window_init(wide, sizeof wide, 4097, &window));
    const midq_status status = midq_window_push_hampel(window, 7, THREE, 0, &step);
    CHECK_OK(midq_window_count(window, &count));
#ifdef MIDQ_HOSTED
    CHECK(status == MIDQ_OK && count == 1);
#else
    CHECK(status == MIDQ_ERROR_INVALID_PARAMETER && count == 0);
#endif
#endif
}

int main(void) {
    i16_reals();
    u64_reals();
    f32_reals();
    fixed_point();
    const size_t widths[] = {1, 2, 3, 6, 11, WIDEST};
    for (size_t index = 0; index < COUNT(widths); index++) {
        i16_hampel(widths[index], 1);
        u16_hampel(widths[index], 301);
        u32_hampel(widths[index], 1000003);
        i64_hampel(widths[index], 1000003);
        f32_hampel(widths[index], 1);
        f64_hampel(widths[index], 1000003);
    }
    nan_passes_and_infinity_is_a_spike();
    only_a_host_filters_in_a_wide_window();
    puts("ok");
    return 0;
}
