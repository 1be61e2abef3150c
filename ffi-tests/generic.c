/* The C11 names, which choose the element type themselves. */
#include "check.h"
#include <limits.h>
#include <math.h>

/* The extremes show that size and sign chose the right function. */
#define ORDERS(T, least, most) \
    do { \
        T data[] = {7, most, least, 9, 5}, scratch[MIDQ_MIN_SCRATCH], largest; \
        const T *constant = data; \
        CHECK_OK(midq_select_read_only(constant, 5, 4, scratch, COUNT(scratch), &largest)); \
        CHECK_OK(midq_sort(data, 5)); \
        CHECK(largest == most && data[0] == least && data[2] == 7 && data[4] == most); \
    } while (0)

static void every_spelling_of_every_type(void) {
    ORDERS(short, SHRT_MIN, SHRT_MAX);
    ORDERS(unsigned short, 0, USHRT_MAX);
    ORDERS(int, INT_MIN, INT_MAX);
    ORDERS(unsigned, 0, UINT_MAX);
    ORDERS(long, LONG_MIN, LONG_MAX);
    ORDERS(unsigned long, 0, ULONG_MAX);
    ORDERS(long long, LLONG_MIN, LLONG_MAX);
    ORDERS(unsigned long long, 0, ULLONG_MAX);
    ORDERS(float, -1e30f, 1e30f);
    ORDERS(double, -1e300, 1e300);
}

static void objects(void) {
    static MIDQ_STORAGE(storage, MIDQ_I32_SUMMARY_BYTES(16));
    midq_i32_summary *summary;
    const int data[] = {4, 1, 3};
    CHECK_OK(midq_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary));
    CHECK_OK(midq_summary_extend(summary, data, 3));
    const midq_i32_summary *constant = summary;
    midq_i32_ratio_estimate median;
    CHECK_OK(midq_summary_quantile_ratio(constant, (midq_ratio){1, 2}, &median));
    /* A struct and a macro share this name. */
    midq_summary_info info;
    CHECK_OK(midq_summary_info(summary, &info));
    CHECK(median.value == 3 && info.count == 3);

    const uint32_t bins[] = {1, 2, 1};
    midq_u16_distribution codes;
    double share;
    CHECK_OK(midq_distribution_from_histogram(100, bins, 3, &codes));
    CHECK_OK(midq_distribution_cdf(&codes, 101, &share));
    CHECK(share == 0.75);
}

static void arguments_are_evaluated_once(void) {
    double data[] = {9, NAN, 2}, *next = data;
    size_t dropped;
    CHECK_OK(midq_drop_nan(next++, 3, &dropped));
    CHECK(next == data + 1 && dropped == 1);
}

static void a_function_that_only_short_integers_have(void) {
    short data[] = {3, -1, 2}, scratch[1];
    CHECK_OK(midq_sort_with_scratch(data, 3, scratch, 1));
    CHECK(data[0] == -1 && data[2] == 3);
}

int main(void) {
    a_function_that_only_short_integers_have();
    every_spelling_of_every_type();
    objects();
    arguments_are_evaluated_once();
    puts("ok");
    return 0;
}
