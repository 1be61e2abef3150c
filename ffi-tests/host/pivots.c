/* The inference calls that take a callback. */
#include "../check.h"
#include <math.h>

static double sum_over_mean(void *sum, double mean) { return *(double *)sum / mean; }

static double undefined(void *context, double x) { return context ? x : NAN; }

static double linear_score_integral(void *calls, double u) {
    ++*(int *)calls;
    return u * (u - 1) / 2;
}

int main(void) {
    /* Ten exponential lifetimes. The limits are 800 over chi-squared quantiles on 20 degrees of freedom. */
    double sum = 400, out;
    midq_pivot pivot = {sum_over_mean, &sum, {MIDQ_FAMILY_GAMMA, 0, 1, 10, 0}, 1, 1e6};
    midq_interval limits;
    midq_p_values test;
    CHECK_OK(midq_pivot_interval(&pivot, 0.05, &limits));
    CHECK_NEAR(limits.lower, 800 / 34.169607, 1e-5);
    CHECK_NEAR(limits.upper, 800 / 9.590777, 1e-5);
    CHECK_OK(midq_pivot_quantile(&pivot, 0.1, &out));
    CHECK_OK(midq_pivot_test(&pivot, out, &test));
    CHECK_NEAR(test.greater, 0.1, 1e-13);
    pivot.upper = 50;
    CHECK_STATUS(midq_pivot_interval(&pivot, 0.05, &limits), MIDQ_ERROR_NO_ROOT);
    pivot.function = undefined;
    pivot.context = NULL;
    CHECK_STATUS(midq_pivot_quantile(&pivot, 0.5, &out), MIDQ_ERROR_NAN);
    pivot.function = NULL;
    CHECK_STATUS(midq_pivot_quantile(&pivot, 0.5, &out), MIDQ_ERROR_NULL_POINTER);

    const float values[] = {9, 10, 11, 21, 26, 48, 56, 60, 60, 99};
    midq_f32_distribution sample;
    int calls = 0;
    CHECK_OK(midq_f32_distribution_from_sorted(values, COUNT(values), &sample));
    CHECK_OK(midq_f32_distribution_score_scale(&sample, linear_score_integral, &calls, &out));
    CHECK_NEAR(out, 7.66, 1e-13);
    CHECK(calls == 2 + 8); /* Both ends, and each gap. */
    CHECK_STATUS(midq_f32_distribution_score_scale(&sample, NULL, NULL, &out), MIDQ_ERROR_NULL_POINTER);
    return 0;
}
