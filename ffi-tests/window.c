/* The window against the batch calls, its dead-sensor and deep-sleep cases, and bad arguments. */
#include <math.h>

#include "check.h"

#define WIDEST 1030
static const midq_ratio HALF = {1, 2};
static MIDQ_STORAGE(storage, MIDQ_F32_WINDOW_BYTES(WIDEST));
static union {
    int16_t i16[WIDEST];
    float f32[WIDEST];
    double f64[101];
    uint64_t u64[101];
} latest;

/* A reading depends on its time alone, so that the batch needs no history. */
static int32_t reading_at(size_t time, uint32_t span) {
    uint32_t state = ((uint32_t)time + 1) * 2654435761u;
    return (int32_t)(next_random(&state) % span) - (int32_t)(span / 2);
}

#define EQUALS_THE_BATCH(T, C, BYTES)                                                                   \
    static void T##_equals_the_batch(size_t width, uint32_t span) {                                     \
        midq_##T##_window *window;                                                                      \
        double total = 0;                                                                               \
        CHECK_STATUS(midq_##T##_window_init(storage, BYTES(width) - 1, width, &window),                 \
                     MIDQ_ERROR_BUFFER_TOO_SMALL);                                                      \
        CHECK_OK(midq_##T##_window_init(storage, BYTES(width), width, &window));                        \
        for (size_t time = 0; time < 3 * width + 30; time++) {                                          \
            C reading = (C)reading_at(time, span), stepped, median;                                     \
            if (time % 2 == 0) CHECK_OK(midq_##T##_window_push(window, reading));                       \
            else CHECK_OK(midq_##T##_window_push_left_median(window, reading, &stepped));               \
            CHECK_OK(midq_##T##_window_left_median(window, &median));                                   \
            CHECK(time % 2 == 0 || stepped == median);                                                  \
            if (time % (width / 40 + 1) != 0) continue;                                                 \
            size_t len = time < width ? time + 1 : width;                                               \
            for (size_t age = 0; age < len; age++) latest.T[age] = (C)reading_at(time - age, span);     \
            double p = time % 3 == 0 ? 0.5 : (double)(time % 21) / 20, actual, expected;                \
            midq_method method = (midq_method)(1 + time % 13);                                          \
            CHECK_OK(midq_##T##_window_quantile(window, p, method, &actual));                           \
            CHECK_OK(midq_##T##_quantile(latest.T, len, p, method, &expected));                         \
            CHECK(actual == expected);                                                                  \
            CHECK_OK(midq_##T##_quantile(latest.T, len, 0.5, MIDQ_METHOD_LEFT, &expected));             \
            CHECK((double)median == expected);                                                          \
            total += actual;                                                                            \
        }                                                                                               \
        CHECK_OK(midq_##T##_window_attach(storage, BYTES(width), &window));                             \
        show(#T, total);                                                                                \
    }
EQUALS_THE_BATCH(i16, int16_t, MIDQ_I16_WINDOW_BYTES)
EQUALS_THE_BATCH(f32, float, MIDQ_F32_WINDOW_BYTES)
EQUALS_THE_BATCH(f64, double, MIDQ_F64_WINDOW_BYTES)
EQUALS_THE_BATCH(u64, uint64_t, MIDQ_U64_WINDOW_BYTES)

static void a_dead_sensor_shows(void) {
    float readings[] = {20, 21, 22, NAN, NAN, NAN, 30};
    const double medians[] = {20, 20.5, 21, 21.5, 22, NAN, 30};
    const size_t counts[] = {1, 2, 3, 2, 1, 0, 1};
    midq_f32_window *window;
    size_t count, gaps;
    CHECK_OK(midq_f32_window_init(storage, sizeof storage, 3, &window));
    for (size_t time = 0; time < COUNT(readings); time++) {
        double median = -1;
        CHECK_OK(midq_f32_window_push(window, readings[time]));
        CHECK_OK(midq_f32_window_count(window, &count));
        CHECK_STATUS(midq_f32_window_median(window, &median), count > 0 ? MIDQ_OK : MIDQ_ERROR_EMPTY);
        CHECK(count == counts[time] && median == (count > 0 ? medians[time] : -1));
    }
    float step = -1;
    CHECK_OK(midq_f32_window_init(storage, sizeof storage, 1, &window));
    CHECK_OK(midq_f32_window_push_left_median(window, 7, &step));
    CHECK_STATUS(midq_f32_window_push_left_median(window, 8, NULL), MIDQ_ERROR_NULL_POINTER);
    CHECK_OK(midq_f32_window_left_median(window, &step));
    CHECK_STATUS(midq_f32_window_push_left_median(window, NAN, &step), MIDQ_ERROR_EMPTY);
    CHECK_OK(midq_f32_window_count(window, &count));
    CHECK(step == 7 && count == 0);
    double filtered[COUNT(readings)];
    CHECK_OK(midq_f32_window_init(storage, sizeof storage, 3, &window));
    CHECK_OK(midq_f32_window_push(window, 1));
    CHECK_OK(midq_f32_window_reset(window));
    CHECK_STATUS(midq_f32_window_median(window, filtered), MIDQ_ERROR_EMPTY);
    CHECK_OK(midq_f32_window_filter(window, readings, COUNT(readings), 0.5, MIDQ_METHOD_LINEAR, filtered, &gaps));
    CHECK(gaps == 1);
    for (size_t time = 0; time < COUNT(readings); time++)
        CHECK(counts[time] > 0 ? filtered[time] == medians[time] : isnan(filtered[time]));
    CHECK_OK(midq_f32_window_reset(window));
    CHECK_OK(midq_f32_window_filter_in_place(window, readings, COUNT(readings), HALF, MIDQ_METHOD_LEFT, &gaps));
    CHECK(gaps == 1 && readings[3] == 21 && isnan(readings[5]) && readings[6] == 30);
}

/* A ramp's median trails it by half the width, whether or not the scratch is used. */
static void scratch_changes_no_answer(void) {
#ifdef MIDQ_HOSTED
    static uint64_t scratch[MIDQ_WINDOW_SCRATCH_LEN(WIDEST)];
#else
    static uint64_t scratch[1];
#endif
    midq_i16_window *window;
    size_t gaps;
    double last;
    CHECK_OK(midq_i16_window_init(storage, sizeof storage, WIDEST, &window));
    for (size_t time = 0; time < WIDEST; time++) latest.i16[time] = (int16_t)time;
    CHECK_OK(midq_i16_window_filter_in_place_with_scratch(window, latest.i16, WIDEST, HALF, MIDQ_METHOD_LEFT, scratch,
                                                          COUNT(scratch), &gaps));
    for (size_t time = 0; time < WIDEST; time++) CHECK(latest.i16[time] == (int16_t)(time / 2));
    const int16_t next = WIDEST;
    CHECK_STATUS(midq_i16_window_filter_with_scratch(window, &next, 1, 0.5, MIDQ_METHOD_LINEAR, storage, 1,
                                                     &last, &gaps),
                 MIDQ_ERROR_OVERLAP);
    CHECK_OK(midq_i16_window_filter_with_scratch(window, &next, 1, 0.5, MIDQ_METHOD_LINEAR, scratch, 1, &last, &gaps));
    CHECK(gaps == 0 && last == (WIDEST + 1) / 2.0);
    CHECK_OK(midq_i16_window_attach(storage, sizeof storage, &window));
}

static void it_survives_a_move(void) {
    const size_t bytes = MIDQ_I16_WINDOW_BYTES(601);
    unsigned char *elsewhere = (unsigned char *)storage + 4096;
    midq_i16_window *window;
    size_t len;
    CHECK_OK(midq_i16_window_init(storage, bytes, 601, &window));
    for (int16_t value = 1; value <= 500; value++) CHECK_OK(midq_i16_window_push(window, value));
    memcpy(elsewhere, storage, bytes);
    memset(storage, 0xa5, bytes);
    CHECK_STATUS(midq_i16_window_push(window, 1), MIDQ_ERROR_UNINITIALIZED);
    CHECK_STATUS(midq_i16_window_attach(elsewhere, bytes - 1, &window), MIDQ_ERROR_BUFFER_TOO_SMALL);
    elsewhere[bytes - 100] ^= 1;
    CHECK_STATUS(midq_i16_window_attach(elsewhere, bytes, &window), MIDQ_ERROR_UNINITIALIZED);
    elsewhere[bytes - 100] ^= 1;
    /* Damage to the header must not pass empty slots off as readings of -32768. */
    for (size_t bit = 0; bit < 8 * 16; bit++) {
        elsewhere[bit / 8] ^= (unsigned char)(1u << bit % 8);
        CHECK(midq_i16_window_attach(elsewhere, bytes, &window) != MIDQ_OK);
        elsewhere[bit / 8] ^= (unsigned char)(1u << bit % 8);
    }
    CHECK_OK(midq_i16_window_attach(elsewhere, bytes, &window));
    for (int16_t value = 501; value <= 1000; value++) CHECK_OK(midq_i16_window_push(window, value));
    CHECK_STATUS(midq_i16_window_sorted(window, latest.i16, 600, &len), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_OK(midq_i16_window_sorted(window, latest.i16, WIDEST, &len));
    CHECK(len == 601);
    for (size_t index = 0; index < len; index++) CHECK(latest.i16[index] == (int16_t)(400 + index));
}

/* Tiers begin at a width that the smallest board has no room for. */
static void a_wide_window_holds_the_latest(void) {
#ifndef __ARM_ARCH_6M__
    enum { WIDTH = 4200, READINGS = 10000 };
    static MIDQ_STORAGE(wide, MIDQ_I16_WINDOW_BYTES(WIDTH));
    static int16_t held[WIDTH], expected[WIDTH];
    midq_i16_window *window;
    size_t len;
    CHECK_OK(midq_i16_window_init(wide, sizeof wide, WIDTH, &window));
    for (size_t time = 0; time < READINGS; time++)
        CHECK_OK(midq_i16_window_push(window, expected[time % WIDTH] = (int16_t)reading_at(time, 9000)));
    CHECK_OK(midq_i16_window_attach(wide, sizeof wide, &window));
    CHECK_OK(midq_i16_window_sorted(window, held, WIDTH, &len));
    CHECK_OK(midq_i16_sort(expected, WIDTH));
    CHECK(len == WIDTH && memcmp(held, expected, sizeof held) == 0);
#endif
}

static void integers_need_no_floating_point(void) {
    int16_t readings[] = {7, -32768, 5, 5, 32767}, element;
    midq_i16_window *window;
    midq_i16_fixed fixed;
    midq_ratio position;
    size_t gaps, width;
    double real;
    CHECK_OK(midq_i16_window_init(storage, sizeof storage, 4, &window));
    CHECK_OK(midq_i16_window_filter_in_place(window, readings, 5, HALF, MIDQ_METHOD_RIGHT, &gaps));
    CHECK(gaps == 0 && readings[1] == 7 && readings[4] == 5);
    CHECK_OK(midq_i16_window_width(window, &width));
    CHECK_OK(midq_i16_window_left_median(window, &element));
    CHECK(width == 4 && element == 5);
    CHECK_OK(midq_i16_window_quantile_element_ratio(window, (midq_ratio){1, 4}, MIDQ_METHOD_LEFT, &element));
    CHECK(element == -32768);
    CHECK_OK(midq_i16_window_quantile_fixed(window, (midq_ratio){3, 4}, MIDQ_METHOD_LINEAR, &fixed));
    CHECK(fixed.whole == 8195 && fixed.fraction == 0x80000000u);
    CHECK_OK(midq_i16_window_position_ratio(window, 32767, &position));
    CHECK_OK(midq_i16_window_position(window, 5, &real));
    CHECK(position.numerator == 7 && position.denominator == 8 && real == 0.5);
}

static void bad_arguments_are_refused(void) {
    midq_f64_window *window = NULL;
    double data[2] = {1, 2}, out = -1;
    size_t gaps;
    for (size_t offset = 1; offset < 8; offset++)
        CHECK_STATUS(midq_f64_window_init((char *)storage + offset, 1000, 3, &window), MIDQ_ERROR_MISALIGNED);
    CHECK_STATUS(midq_f64_window_init(NULL, 1000, 3, &window), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_f64_window_init(storage, 1000, 0, &window), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_f64_window_init(storage, 1000, SIZE_MAX, &window), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK(window == NULL);
    CHECK_OK(midq_f64_window_init(storage, 1000, 3, &window));
    CHECK_OK(midq_f64_window_push(window, 42));
    CHECK_STATUS(midq_f32_window_push((midq_f32_window *)window, 1), MIDQ_ERROR_UNINITIALIZED);
    CHECK_STATUS(midq_f64_window_quantile(window, 0.5, 200, &out), MIDQ_ERROR_UNKNOWN_CODE);
    CHECK_STATUS(midq_f64_window_quantile(window, NAN, MIDQ_METHOD_MID, &out), MIDQ_ERROR_INVALID_PROBABILITY);
    CHECK_STATUS(midq_f64_window_position(window, NAN, &out), MIDQ_ERROR_NAN);
    CHECK_STATUS(midq_f64_window_filter(window, data, 2, 0.5, MIDQ_METHOD_MID, data, &gaps), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_f64_window_filter(window, data, 1, 2, MIDQ_METHOD_MID, &out, &gaps),
                 MIDQ_ERROR_INVALID_PROBABILITY);
    CHECK_OK(midq_f64_window_filter(window, NULL, 0, 0.5, MIDQ_METHOD_MID, NULL, &gaps));
    CHECK(out == -1 && gaps == 0);
    CHECK_OK(midq_f64_window_median(window, &out));
    CHECK(out == 42);
}

int main(void) {
    const size_t widths[] = {1, 2, 3, 8, 13, 14, 17, 31, 32, 63, 64, 101, WIDEST};
    const uint32_t spans[] = {5, 60000};
    for (size_t index = 0; index < COUNT(widths) * COUNT(spans); index++) {
        size_t width = widths[index / COUNT(spans)];
        uint32_t span = spans[index % COUNT(spans)];
        i16_equals_the_batch(width, span);
        f32_equals_the_batch(width, span);
        if (width > COUNT(latest.f64)) continue;
        f64_equals_the_batch(width, span);
        u64_equals_the_batch(width, span);
    }
    a_dead_sensor_shows();
    scratch_changes_no_answer();
    it_survives_a_move();
    a_wide_window_holds_the_latest();
    integers_need_no_floating_point();
    bad_arguments_are_refused();
    return 0;
}
