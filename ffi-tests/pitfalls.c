/* Faults that users have met in other quantile libraries. */
#include <math.h>

#include "check.h"

static double out;

static void nan_has_one_outcome_in_every_order(float nan) {
    const float values[] = {7, nan, 1, 4};
    int orders = 0;
    for (unsigned code = 0; code < 256; code++) {
        float data[4];
        unsigned seen = 0;
        size_t dropped;
        for (unsigned at = 0; at < 4; at++) {
            data[at] = values[code >> 2 * at & 3];
            seen |= 1u << (code >> 2 * at & 3);
        }
        if (seen != 15) continue;
        orders++;
        CHECK_STATUS(midq_f32_median(data, 4, &out), MIDQ_ERROR_NAN);
        CHECK_STATUS(midq_f32_sort(data, 4), MIDQ_ERROR_NAN);
        CHECK_OK(midq_f32_drop_nan(data, 4, &dropped));
        CHECK_OK(midq_f32_median(data, 4 - dropped, &out));
        CHECK(dropped == 1 && out == 4);
    }
    CHECK(orders == 24);
}

static void infinity_beside_the_answer(void) {
    double data[] = {8, INFINITY, 2}, p[] = {0.25, 0.5, 0.75, 1}, answers[4];
    CHECK_OK(midq_f64_quantiles(data, 3, p, 4, MIDQ_METHOD_LINEAR, answers));
    CHECK(answers[0] == 5 && answers[1] == 8 && answers[2] == INFINITY && answers[3] == INFINITY);
}

static void interpolation_does_not_overflow(void) {
    int16_t large[] = {30000, 32000}, ends[] = {-32768, 32767};
    uint32_t wide[] = {4294967293u, 4294967295u};
    midq_i16_fixed fixed;
    CHECK(midq_i16_median(large, 2, &out) == MIDQ_OK && out == 31000);
    CHECK(midq_i16_quantile(ends, 2, 0.5, MIDQ_METHOD_LINEAR, &out) == MIDQ_OK && out == -0.5);
    CHECK(midq_i16_quantile(ends, 2, 0.75, MIDQ_METHOD_LINEAR, &out) == MIDQ_OK && out == 16383.25);
    CHECK(midq_u32_median(wide, 2, &out) == MIDQ_OK && out == 4294967294.0);
    CHECK_OK(midq_i16_quantile_fixed(ends, 2, (midq_ratio){1, 2}, MIDQ_METHOD_LINEAR, &fixed));
    CHECK(fixed.whole == -1 && fixed.fraction == 0x80000000u);
    CHECK_OK(midq_i16_quantile_fixed_read_only(ends, 2, (midq_ratio){3, 4}, MIDQ_METHOD_LINEAR, large, 2, &fixed));
    CHECK(fixed.whole == 16383 && fixed.fraction == 0x40000000u);
}

static void quantiles_are_never_out_of_order(void) {
    double tied[] = {1.7, 1.7, 1.7}, data[] = {0.1, 1.7, 1.7, 2.3};
    for (midq_method method = MIDQ_METHOD_HF1; method <= MIDQ_METHOD_LINEAR; method++) {
        double previous = 0.1;
        for (int step = 0; step <= 1000; step++) {
            CHECK(midq_f64_quantile(tied, 3, step / 1000.0, method, &out) == MIDQ_OK && out == 1.7);
            CHECK(midq_f64_quantile(data, 4, step / 1000.0, method, &out) == MIDQ_OK && out >= previous);
            previous = out;
        }
        CHECK(previous == 2.3);
    }
}

static void a_rounded_product_does_not_cross_a_rank(void) {
    uint16_t data[25], element;
    for (uint16_t at = 0; at < 25; at++) data[at] = 25 - at;
    CHECK(midq_u16_quantile(data, 25, 0.28, MIDQ_METHOD_LEFT, &out) == MIDQ_OK && out == 7);
    CHECK(midq_u16_quantile_element(data, 25, 0.56, MIDQ_METHOD_LEFT, &element) == MIDQ_OK && element == 14);
    CHECK(midq_u16_quantile_ratio(data, 25, (midq_ratio){28, 100}, MIDQ_METHOD_LEFT, &out) == MIDQ_OK && out == 7);
}

static void one_value_is_every_quantile(void) {
    int32_t lone = 42;
    CHECK_STATUS(midq_i32_median(&lone, 0, &out), MIDQ_ERROR_EMPTY);
    for (midq_method method = MIDQ_METHOD_HF1; method <= MIDQ_METHOD_LINEAR; method++) {
        for (int step = 0; step <= 10; step++) {
            CHECK(midq_i32_quantile(&lone, 1, step / 10.0, method, &out) == MIDQ_OK && out == 42);
        }
    }
}

static void ties_are_resolved_by_the_mid_quantile(void) {
    uint16_t data[] = {513, 512, 900, 512, 512, 513, 512, 512, 513, 512};
    double answers[3];
    CHECK_OK(midq_u16_quantiles(data, 10, (double[]){0.5, 0.75, 0.95}, 3, MIDQ_METHOD_LEFT, answers));
    CHECK(answers[0] == 512 && answers[1] == 513 && answers[2] == 900);
    CHECK_OK(midq_u16_quantiles(data, 10, (double[]){0.25, 0.5, 0.85}, 3, MIDQ_METHOD_MID, answers));
    CHECK(answers[0] == 512 && answers[1] == 4612.0 / 9 && answers[2] == 706.5);
    show("mid-median", answers[1]);
}

/* The Cortex-M0 board has room for only the shorter array. */
#ifdef __ARM_ARCH_6M__
enum { LONG = 2000 };
#else
enum { LONG = 100000 };
#endif

/* The value at a position of a hostile order, or with `is_sorted`, of the same data sorted. */
static int32_t hostile(int order, int32_t at, int is_sorted) {
    switch (order) {
    case 0: return 2048;
    case 1: return at;
    case 2: return is_sorted ? at : LONG - 1 - at;
    case 3: return is_sorted ? at / 2 : at < LONG / 2 ? at : LONG - 1 - at;
    default: return 4095 * (is_sorted ? at >= LONG / 2 : at % 2);
    }
}

static void hostile_orders_are_sorted_and_selected(void) {
    static int32_t data[LONG];
    for (int order = 0; order < 5; order++) {
        int32_t median;
        for (int32_t at = 0; at < LONG; at++) data[at] = hostile(order, at, 0);
        CHECK(midq_i32_select(data, LONG, LONG / 2, &median) == MIDQ_OK && median == hostile(order, LONG / 2, 1));
        for (int32_t at = 0; at < LONG; at++) data[at] = hostile(order, at, 0);
        CHECK_OK(midq_i32_sort(data, LONG));
        for (int32_t at = 0; at < LONG; at++) CHECK(data[at] == hostile(order, at, 1));
    }
}

int main(void) {
    nan_has_one_outcome_in_every_order(NAN);
    nan_has_one_outcome_in_every_order(-NAN);
    infinity_beside_the_answer();
    interpolation_does_not_overflow();
    quantiles_are_never_out_of_order();
    a_rounded_product_does_not_cross_a_rank();
    one_value_is_every_quantile();
    ties_are_resolved_by_the_mid_quantile();
    hostile_orders_are_sorted_and_selected();
    return 0;
}
