/* Intervals, shape and estimation, on the sample of Parzen's section 12. */
#include "check.h"
#include <math.h>

static const uint16_t VALUES[] = {9, 10, 11, 21, 26, 48, 56, 60, 60, 99};
static const midq_model NORMAL = {MIDQ_FAMILY_NORMAL, 0, 1, 0, 0};
static midq_u16_distribution sample;

#define EXPECT(actual, expected, tolerance)      \
    do {                                         \
        CHECK_NEAR(actual, expected, tolerance); \
        show(#actual, actual);                   \
    } while (0)

static void intervals_for_a_mean(void) {
    midq_mean_confidence mean;
    midq_interval limits;
    midq_p_values test;
    double out;
    CHECK_OK(midq_u16_distribution_mean_confidence(&sample, &mean));
    CHECK_OK(midq_mean_confidence_interval(&mean, 0.05, &limits));
    EXPECT(limits.lower, 18.8596, 5e-5);
    EXPECT(limits.upper, 61.1404, 5e-5);
    CHECK_OK(midq_u16_mean_confidence((uint16_t[]){60, 9, 99, 10, 56, 11, 48, 21, 26, 60}, 10, &mean));
    CHECK_OK(midq_mean_confidence_test(&mean, limits.lower, &test));
    EXPECT(test.two_sided, 0.05, 1e-13);

    /* The same upper limit, by inverting the pivot step by step. */
    midq_bisection search;
    CHECK_OK(midq_student_quantile(mean.degrees, 0.975, &out));
    CHECK_OK(midq_bisection_init(out, -1000, 1000, &search));
    while (!search.is_done) {
        CHECK_OK(midq_bisection_report(&search, (search.point - mean.mean) / mean.standard_error));
    }
    CHECK_NEAR(search.point, limits.upper, 1e-12);

    CHECK_OK(midq_u16_distribution_mean_confidence_with_sigma(&sample, 30, &mean));
    CHECK_OK(midq_mean_confidence_quantile(&mean, 0.975, &out));
    EXPECT(out, 58.593851, 5e-7);
}

static void intervals_for_a_quantile(void) {
    midq_interval limits;
    midq_u16_interval central;
    midq_u16_exact_interval exact;
    midq_ranks ranks;
    midq_p_values test;
    double out;
    CHECK_OK(midq_model_credible_interval(&(midq_model){MIDQ_FAMILY_BETA, 0, 1, 8, 4}, 0.05, &limits));
    EXPECT(limits.lower, 0.390257, 5e-7);
    CHECK_OK(midq_u16_distribution_credible_interval(&sample, 0.2, &central));
    CHECK(central.lower == 9 && central.upper == 60);
    CHECK_OK(midq_u16_distribution_large_sample_interval(&sample, 0.5, 0.05, &limits));
    EXPECT(limits.upper, 62.5734, 5e-5);
    CHECK_OK(midq_u16_distribution_large_sample_test(&sample, 0.5, limits.upper, &test));
    EXPECT(test.less, 0.025, 1e-13);
    CHECK_OK(midq_u16_distribution_confidence_quantile(&sample, 0.75, 0.975, &out));
    CHECK(out == INFINITY);
    CHECK_OK(midq_u16_distribution_mid_interval(&sample, 0.5, 0.05, &limits));
    EXPECT(limits.upper, 60.650221, 5e-6);
    CHECK_OK(midq_u16_distribution_exact_quantile_interval(&sample, 0.5, 0.05, &exact));
    CHECK(exact.lower == 10 && exact.upper == 60 && exact.has_lower && exact.has_upper);
    EXPECT(exact.ranks.coverage, 501.0 / 512, 1e-15);
    CHECK_OK(midq_u16_distribution_exact_quantile_interval(&sample, 0.95, 0.05, &exact));
    CHECK(exact.upper == UINT16_MAX && !exact.has_upper && exact.ranks.upper == 11);
    CHECK_OK(midq_u16_distribution_exact_quantile_test(&sample, 0.5, 10, &test));
    EXPECT(test.greater, 56.0 / 1024, 1e-15);
    CHECK_OK(midq_exact_ranks(100, 0.9, 0.2, &ranks));
    CHECK(ranks.lower == 86 && ranks.upper == 95);
}

static void scales_and_slopes(void) {
    double out, width;
    CHECK_OK(midq_u16_distribution_linear_scale(&sample, &out));
    EXPECT(out, 7.66, 1e-13);
    CHECK_OK(midq_u16_distribution_normal_scale(&sample, &out));
    EXPECT(out, 25.966775, 5e-7);
    CHECK_OK(midq_u16_distribution_normality(&sample, &out));
    EXPECT(out, -0.153321, 5e-7);
    CHECK_OK(midq_bofinger_bandwidth(10, 0.5, &width));
    CHECK_OK(midq_u16_distribution_quantile_density(&sample, 0.5, width, &out));
    EXPECT(out, 96.4602, 5e-5);
    /* The mid-quantiles at 1/8, 1/4 and 1/2 are 9.75, 11 and 37: 1 + log2(1.25 / 26). */
    CHECK_OK(midq_pickands_level(10, &width));
    CHECK_OK(midq_u16_distribution_tail_exponent(&sample, MIDQ_SIDE_LEFT, width, &out));
    EXPECT(out, -3.378512, 5e-7);
}

static void curves(void) {
    midq_curve_point points[9];
    midq_band_point band[9];
    midq_lines stored, direct;
    double heights[9];
    size_t len;
    bool is_inside;
    CHECK_OK(midq_u16_distribution_curve_len(&sample, &len));
    CHECK(len == 9);
    CHECK_OK(midq_u16_distribution_qq_curve(&sample, &NORMAL, points, 9, &len));
    EXPECT(points[0].x, -1.644854, 5e-7);
    CHECK_OK(midq_u16_distribution_quartile_curve(&sample, points, 9, &len));
    EXPECT(points[2].y, -0.25, 1e-15);
    CHECK_OK(midq_u16_distribution_aligned_qq_curve(&sample, &NORMAL, points, 9, &len));
    EXPECT(points[2].x, -0.25, 1e-15);
    CHECK_OK(midq_u16_distribution_confidence_band(&sample, &NORMAL, 0.05, band, 9, &len));
    CHECK(len == 9 && band[0].lower == -INFINITY && band[8].y == 99);
    CHECK_OK(midq_band_lines(band, len, &stored));
    CHECK_OK(midq_u16_distribution_line_test(&sample, &NORMAL, 0.05, &direct));
    CHECK(stored.exist && direct.exist && direct.greatest_slope == INFINITY);
    EXPECT(stored.least_slope, 16.2714, 5e-5);
    EXPECT(stored.greatest_slope, 115.2525, 5e-5);
    EXPECT(direct.least_slope, 11.80995034, 1e-8);
    for (size_t i = 0; i < len; i++) {
        heights[i] = 40 + 30 * band[i].x;
    }
    CHECK_OK(midq_band_contains(band, heights, len, &is_inside));
    CHECK(is_inside);
    band[0] = (midq_band_point){-2, 99, 98, 100};
    CHECK_OK(midq_band_lines(band, len, &stored));
    CHECK(!stored.exist);
}

static void identification(void) {
    midq_shape_fit fit, ranked[MIDQ_FAMILIES];
    CHECK_OK(midq_u16_distribution_quartile_fit(&sample, &NORMAL, &fit));
    EXPECT(fit.gap, 0.1063, 5e-5);
    CHECK_OK(midq_u16_distribution_fit_shapes(&sample, MIDQ_FAMILY_WEIBULL, &fit));
    CHECK(fit.model.family == MIDQ_FAMILY_WEIBULL && fit.model.location < 9);
    show("weibull", fit.model.shape);
    CHECK_OK(midq_u16_distribution_rank_families(&sample, ranked, MIDQ_FAMILIES));
    for (size_t i = 0; i < MIDQ_FAMILIES; i++) {
        show(midq_family_name(ranked[i].model.family), ranked[i].gap);
    }
    for (size_t i = 0; i < MIDQ_FAMILIES; i++) {
        if (ranked[i].model.family == MIDQ_FAMILY_CAUCHY) CHECK_NEAR(ranked[i].gap, 0.3940, 5e-5);
    }
    /* Ten values leave most families open. */
    static midq_identification found;
    CHECK_OK(midq_u16_distribution_identify(&sample, &found));
    CHECK(found.suitable > 5 && !found.is_normal_with_outliers && found.fits[0].gap == ranked[0].gap);
    double p;
    CHECK_OK(midq_u16_distribution_normality_test(&sample, &p));
    CHECK(p > 0.05);
    show("normality", p);
    CHECK_OK(midq_u16_distribution_survival(&sample, 56, &p));
    CHECK(p == 0.3);
    CHECK(midq_u16_distribution_rank_families(&sample, &fit, 1) == MIDQ_OK && fit.gap == ranked[0].gap);
}

static void estimates(void) {
    const double three[] = {0.1, 0.5, 0.8};
    midq_model_estimate estimate;
    midq_matrix information;
    double levels[2], out;
    CHECK_OK(midq_model_standard_error(&NORMAL, 100, 0.5, &out));
    EXPECT(out, 0.125331, 5e-7);
    CHECK_OK(midq_model_quantile_covariance(&NORMAL, 100, 0.5, 0.5, &out));
    EXPECT(out, 0.015708, 5e-7);
    CHECK_OK(midq_u16_distribution_standard_error(&sample, 0.5, &out));
    EXPECT(out, 12.8210, 5e-5);
    CHECK_OK(midq_u16_distribution_quantile_covariance(&sample, 0.5, 0.5, &out));
    EXPECT(out, 164.379, 5e-4);
    CHECK_OK(midq_u16_distribution_efficient_estimate(&sample, &NORMAL, MIDQ_UNKNOWN_BOTH, &estimate));
    EXPECT(estimate.model.location, 39.910287, 5e-7);
    EXPECT(estimate.model.scale, 29.245599, 5e-7);
    CHECK_OK(midq_u16_distribution_estimate_at_levels(&sample, &NORMAL, MIDQ_UNKNOWN_BOTH, three, 3, &estimate));
    EXPECT(estimate.model.scale, 23.988886, 5e-7);
    CHECK_OK(midq_model_information(&NORMAL, three, 3, &information));
    EXPECT(information.cross, -0.032699, 5e-7);
    CHECK_OK(midq_model_best_levels(&NORMAL, MIDQ_UNKNOWN_LOCATION, levels, 2, &out));
    EXPECT(levels[0], 0.2703, 5e-5);
    EXPECT(out, 0.8098, 5e-5);
    CHECK_OK(midq_model_estimate_from_quantiles(&NORMAL, MIDQ_UNKNOWN_LOCATION, levels, (double[]){19, 21}, 2, &estimate));
    EXPECT(estimate.model.location, 20, 1e-4);
    CHECK(estimate.has_covariance);
    EXPECT(estimate.unit_covariance.location, 1 / out, 1e-9);
}

static void order_statistics(void) {
    uint64_t rank;
    uint16_t value;
    double out;
    CHECK_OK(midq_best_rank(10, 0.9, &rank));
    CHECK_OK(midq_expected_loss(10, rank, 0.9, &out));
    EXPECT(out, 0.066147, 5e-7);
    CHECK_OK(midq_optimal_plotting_position(5, 2, &out));
    EXPECT(out, 0.313810, 5e-7);
    CHECK_OK(midq_u16_distribution_best_order_statistic(&sample, 0.9, &value));
    CHECK(value == 99);
    CHECK_OK(midq_u16_distribution_quantile_from_top(&sample, 0.1, MIDQ_METHOD_RIGHT, &value));
    CHECK(value == 60);
}

static void bad_input(void) {
    midq_u16_distribution tied;
    midq_curve_point points[9] = {{7, 7}};
    midq_bisection search = {0};
    double out[2] = {7, 7};
    size_t len = 7;
    CHECK_OK(midq_u16_distribution_from_sorted(VALUES + 7, 2, &tied));
    CHECK_STATUS(midq_u16_distribution_normality(&tied, out), MIDQ_ERROR_ALL_TIED);
    CHECK_STATUS(midq_u16_distribution_quartile_curve(&tied, points, 9, &len), MIDQ_ERROR_ALL_TIED);
    CHECK_STATUS(midq_u16_distribution_qq_curve(&sample, &NORMAL, points, 8, &len), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(midq_u16_distribution_qq_curve(&sample, &NORMAL, points, 9, NULL), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_u16_distribution_qq_curve(&sample, NULL, points, 9, &len), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_u16_distribution_rank_families(&sample, NULL, 1), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_u16_distribution_tail_exponent(&sample, 200, 0.1, out), MIDQ_ERROR_UNKNOWN_CODE);
    CHECK_STATUS(midq_model_best_levels(&NORMAL, 200, out, 1, out + 1), MIDQ_ERROR_UNKNOWN_CODE);
    CHECK_STATUS(midq_model_best_levels(&NORMAL, MIDQ_UNKNOWN_BOTH, out, 2, out), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_expected_loss(5, 6, 0.5, out), MIDQ_ERROR_INDEX_OUT_OF_RANGE);
    CHECK(out[0] == 7 && out[1] == 7 && points[0].x == 7 && len == 7);
    CHECK_STATUS(midq_bisection_report(&search, 0), MIDQ_ERROR_UNINITIALIZED);
    CHECK_OK(midq_bisection_init(0, 1, 2, &search));
    CHECK_OK(midq_bisection_report(&search, 1));
    CHECK_STATUS(midq_bisection_report(&search, NAN), MIDQ_ERROR_NAN);
    CHECK_STATUS(midq_bisection_report(&search, 2), MIDQ_ERROR_NO_ROOT);
    CHECK(search.point == 2 && !search.is_done);
}

int main(void) {
    CHECK_OK(midq_u16_distribution_from_sorted(VALUES, COUNT(VALUES), &sample));
    intervals_for_a_mean();
    intervals_for_a_quantile();
    scales_and_slopes();
    curves();
    identification();
    estimates();
    order_statistics();
    bad_input();
    return 0;
}
