/* Comparison distributions, quantile distances and minimum-distance fits. */
#include "check.h"

static const midq_model NORMAL = {MIDQ_FAMILY_NORMAL, 0, 1, 0, 0};
static const midq_model CAUCHY = {MIDQ_FAMILY_CAUCHY, 0, 1, 0, 0};
static const double TAILS[] = {0, 0.025, 0.975, 1};

#define SORTED(name, ...)                               \
    static const int16_t name##_data[] = {__VA_ARGS__}; \
    midq_i16_distribution name;                         \
    CHECK_OK(midq_i16_distribution_from_sorted(name##_data, COUNT(name##_data), &name))

static void two_samples(void) {
    SORTED(g, 1, 2, 2, 3);
    SORTED(f, 2, 3, 3, 3);
    double value;
    CHECK_OK(midq_i16_distribution_compare(&g, &f, MIDQ_AGAINST_FIRST, MIDQ_COMPARISON_SHARE, 0.75, &value));
    CHECK(value == 0.25);
    CHECK_OK(midq_i16_distribution_compare(&g, &f, MIDQ_AGAINST_FIRST, MIDQ_COMPARISON_DENSITY, 0.9, &value));
    CHECK(value == 3);
    CHECK_OK(midq_i16_distribution_compare(&f, &g, MIDQ_AGAINST_FIRST, MIDQ_COMPARISON_UNMATCHED, 0, &value));
    CHECK(value == 0.25);
    CHECK_OK(midq_i16_distribution_compare(&g, &f, MIDQ_AGAINST_POOLED, MIDQ_COMPARISON_INVERSE, 0.5, &value));
    CHECK_NEAR(value, 2.0 / 3, 1e-15);
    show("inverse", value);

    midq_pp_summary summary;
    CHECK_OK(midq_i16_distribution_pp_summary(&g, &f, MIDQ_AGAINST_FIRST, &summary));
    CHECK(summary.area == 7.0 / 32 && summary.unmatched == 0 && summary.max_density == 3);

    /* From SciPy's mannwhitneyu and kstwobign. */
    midq_two_sample_test test;
    CHECK_OK(midq_i16_distribution_two_sample_test(&g, &f, &test));
    CHECK_NEAR(test.shift.greater, 0.102951605, 1e-9);
    CHECK_NEAR(test.any_difference, 0.699374199, 1e-9);

    const midq_curve_point pooled[] = {{0, 0}, {0.125, 0}, {0.5, 0.25}, {1, 1}};
    midq_curve_point curve[4];
    size_t written = 0;
    CHECK_STATUS(midq_i16_distribution_pp_curve(&g, &f, MIDQ_AGAINST_POOLED, curve, 3, &written),
                 MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK(written == 0);
    CHECK_OK(midq_i16_distribution_pp_curve(&g, &f, MIDQ_AGAINST_POOLED, curve, 4, &written));
    CHECK(written == 4 && memcmp(curve, pooled, sizeof pooled) == 0);

    value = -1;
    CHECK_STATUS(midq_i16_distribution_compare(&g, &f, 0, MIDQ_COMPARISON_SHARE, 0.5, &value), MIDQ_ERROR_UNKNOWN_CODE);
    CHECK_STATUS(midq_i16_distribution_compare(&g, &f, MIDQ_AGAINST_FIRST, 200, 0.5, &value), MIDQ_ERROR_UNKNOWN_CODE);
    CHECK_STATUS(midq_i16_distribution_compare(&g, NULL, MIDQ_AGAINST_FIRST, MIDQ_COMPARISON_SHARE, 0.5, &value),
                 MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_i16_distribution_compare(&g, &f, MIDQ_AGAINST_FIRST, MIDQ_COMPARISON_SHARE, 2, &value),
                 MIDQ_ERROR_INVALID_PROBABILITY);
    CHECK(value == -1);
}

static void against_models(void) {
    const midq_model shifted = {MIDQ_FAMILY_NORMAL, 1, 1, 0, 0};
    double value;
    CHECK_OK(midq_model_compare(&NORMAL, &shifted, MIDQ_COMPARISON_SHARE, 0.5, &value));
    CHECK_NEAR(value, 0.158655, 1e-6);
    show("share", value);
    CHECK_OK(midq_model_compare(&NORMAL, &shifted, MIDQ_COMPARISON_DENSITY, 0.5, &value));
    CHECK_NEAR(value, 0.606531, 1e-6);
    show("density", value);

    SORTED(data, 0, 0, 1);
    CHECK_OK(midq_i16_distribution_compare_with_model(&data, &NORMAL, MIDQ_COMPARISON_SHARE, 0.5, &value));
    CHECK(value == 2.0 / 3);
    midq_curve_point curve[4];
    size_t written;
    CHECK_OK(midq_i16_distribution_pp_curve_with_model(&data, &NORMAL, curve, COUNT(curve), &written));
    CHECK(written == 4 && curve[1].x == 0.5 && curve[1].y == 1.0 / 3 && curve[3].x == 1);
}

static void distances(void) {
    SORTED(low, 1, 2, 3, 4);
    SORTED(high, 3, 4, 5, 6);
    midq_quantile_distance distance;
    CHECK_OK(midq_i16_distribution_distance(&low, &high, NULL, 0, &distance));
    CHECK(distance.sup == 0.5 && distance.integral == 0.375);
    const double backwards[] = {0.9, 0.1};
    CHECK_STATUS(midq_i16_distribution_distance(&low, &high, backwards, 1, &distance), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_i16_distribution_distance(&low, &high, NULL, 1, &distance), MIDQ_ERROR_NULL_POINTER);

    SORTED(data, 9, 10, 11, 21, 26, 48, 56, 60, 60, 99);
    const midq_model wide = {MIDQ_FAMILY_NORMAL, 37, 143.0 / 3, 0, 0};
    CHECK_OK(midq_i16_distribution_distance_to_model(&data, &wide, TAILS, 2, &distance));
    CHECK_NEAR(distance.sup, 0.278463320998592, 1e-12);
    CHECK_NEAR(distance.integral, 0.008753600546828, 1e-12);
    show("to a model", distance.integral);

    CHECK_OK(midq_model_distance(&NORMAL, &CAUCHY, NULL, 0, &distance));
    CHECK_NEAR(distance.integral, 0.127532453526412, 1e-10);
    show("sup", distance.sup);
    show("integral", distance.integral);
}

static void fits(void) {
    midq_distance_fit fit = {CAUCHY, MIDQ_UNKNOWN_SCALE, MIDQ_CRITERION_INTEGRAL, TAILS, 2};
    midq_closest closest;
    CHECK_OK(midq_model_closest(&NORMAL, &fit, &closest));
    CHECK_NEAR(closest.model.scale, 0.131263, 1e-6);
    CHECK_NEAR(closest.distance.integral, 0.000717558, 1e-9);
    show("scale", closest.model.scale);

    /* These are the middles of the four quarters of the uniform law from 0 to 80. */
    SORTED(even, 10, 30, 50, 70);
    fit = (midq_distance_fit){{MIDQ_FAMILY_UNIFORM, 0, 1, 0, 0}, MIDQ_UNKNOWN_BOTH, MIDQ_CRITERION_SUP, NULL, 0};
    CHECK_OK(midq_i16_distribution_closest(&even, &fit, &closest));
    CHECK_NEAR(closest.model.location, 0, 1e-4);
    CHECK_NEAR(closest.model.scale, 80, 1e-4);
    CHECK_NEAR(closest.distance.sup, 0.125, 1e-6);

    SORTED(tied, 7, 7);
    CHECK_STATUS(midq_i16_distribution_closest(&tied, &fit, &closest), MIDQ_ERROR_ALL_TIED);
    fit.criterion = 0;
    CHECK_STATUS(midq_i16_distribution_closest(&even, &fit, &closest), MIDQ_ERROR_UNKNOWN_CODE);
}

int main(void) {
    two_samples();
    against_models();
    distances();
    fits();
    return 0;
}
