/* Intervals
 *
 * Confidence intervals and tests for quantiles and means.
 * The guide is docs/methods/intervals.md.
 *
 * Sections:
 *   - First calls
 *   - Large samples
 *   - The mean
 *   - Credible intervals
 *   - Your own pivot
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         double seconds[] = {4.1, 3.8, 5.0, 4.4, 9.7, 4.0, 4.6, 3.5, 4.2, 4.9};
 *         midq_f64_distribution sample;
 *         midq_f64_exact_interval median;
 *         if (midq_f64_distribution_from_unsorted(seconds, 10, &sample) != MIDQ_OK) return 1;
 *         if (midq_f64_distribution_exact_quantile_interval(&sample, 0.5, 0.05, &median) != MIDQ_OK) return 1;
 *         printf("%g to %g, with confidence %.3f\n", median.lower, median.upper, median.ranks.coverage);
 *     }
 *     // Prints: 3.8 to 5, with confidence 0.979
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_INTERVALS_H
#define MIDQ_INTERVALS_H

#include "basics.h"
#include "distributions.h"
#include "models.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** Two order statistics that enclose a quantile with known confidence. */
typedef struct midq_ranks {
    /// The lower end's rank, from 1. It is 0 if the sample is too small to set a lower limit.
    uint64_t lower;
    /// The upper end's rank. It is n + 1 if the sample is too small to set an upper limit.
    uint64_t upper;
    /// The true confidence for a continuous population; with ties it is greater.
    double coverage;
} midq_ranks;

/** An interval between two of a sample's values. */
typedef struct midq_i16_exact_interval {
    /// Their ranks and the confidence.
    midq_ranks ranks;
    /// Without a lower limit, the type's least value: minus infinity for a float.
    int16_t lower;
    /// Without an upper limit, the type's greatest value: infinity for a float.
    int16_t upper;
    /// False if the sample is too small to set a lower limit.
    bool has_lower;
    /// False if the sample is too small to set an upper limit.
    bool has_upper;
} midq_i16_exact_interval;
typedef struct midq_u16_exact_interval { midq_ranks ranks; uint16_t lower; uint16_t upper; bool has_lower; bool has_upper; } midq_u16_exact_interval;
typedef struct midq_i32_exact_interval { midq_ranks ranks; int32_t lower; int32_t upper; bool has_lower; bool has_upper; } midq_i32_exact_interval;
typedef struct midq_u32_exact_interval { midq_ranks ranks; uint32_t lower; uint32_t upper; bool has_lower; bool has_upper; } midq_u32_exact_interval;
typedef struct midq_i64_exact_interval { midq_ranks ranks; int64_t lower; int64_t upper; bool has_lower; bool has_upper; } midq_i64_exact_interval;
typedef struct midq_u64_exact_interval { midq_ranks ranks; uint64_t lower; uint64_t upper; bool has_lower; bool has_upper; } midq_u64_exact_interval;
typedef struct midq_f32_exact_interval { midq_ranks ranks; float lower; float upper; bool has_lower; bool has_upper; } midq_f32_exact_interval;
typedef struct midq_f64_exact_interval { midq_ranks ranks; double lower; double upper; bool has_lower; bool has_upper; } midq_f64_exact_interval;

/** An interval for the population's quantile at `p` with confidence at least 1 - alpha, whatever
 * the population and the sample size. */
midq_status midq_i16_distribution_exact_quantile_interval(const midq_i16_distribution *distribution, double p, double alpha, midq_i16_exact_interval *out);
midq_status midq_u16_distribution_exact_quantile_interval(const midq_u16_distribution *distribution, double p, double alpha, midq_u16_exact_interval *out);
midq_status midq_i32_distribution_exact_quantile_interval(const midq_i32_distribution *distribution, double p, double alpha, midq_i32_exact_interval *out);
midq_status midq_u32_distribution_exact_quantile_interval(const midq_u32_distribution *distribution, double p, double alpha, midq_u32_exact_interval *out);
midq_status midq_i64_distribution_exact_quantile_interval(const midq_i64_distribution *distribution, double p, double alpha, midq_i64_exact_interval *out);
midq_status midq_u64_distribution_exact_quantile_interval(const midq_u64_distribution *distribution, double p, double alpha, midq_u64_exact_interval *out);
midq_status midq_f32_distribution_exact_quantile_interval(const midq_f32_distribution *distribution, double p, double alpha, midq_f32_exact_interval *out);
midq_status midq_f64_distribution_exact_quantile_interval(const midq_f64_distribution *distribution, double p, double alpha, midq_f64_exact_interval *out);

/** An interval for the population's mid-quantile at `p`, with confidence about 1 - alpha. With ties
 * it is finer than their step. A limit that the data does not set is infinite. */
midq_status midq_i16_distribution_mid_interval(const midq_i16_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_u16_distribution_mid_interval(const midq_u16_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_i32_distribution_mid_interval(const midq_i32_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_u32_distribution_mid_interval(const midq_u32_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_i64_distribution_mid_interval(const midq_i64_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_u64_distribution_mid_interval(const midq_u64_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_f32_distribution_mid_interval(const midq_f32_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_f64_distribution_mid_interval(const midq_f64_distribution *distribution, double p, double alpha, midq_interval *out);

/** The p-values of a hypothesised value. Reject it at level alpha when the one you chose is at most
 * alpha. */
typedef struct midq_p_values {
    /// Small when the true value seems greater.
    double greater;
    /// Small when the true value seems less.
    double less;
    /// Twice the smaller of the two, and at most 1.
    double two_sided;
} midq_p_values;

/** The sign test of whether the population's quantile at `p` could be `hypothesis`. */
midq_status midq_i16_distribution_exact_quantile_test(const midq_i16_distribution *distribution, double p, int16_t hypothesis, midq_p_values *out);
midq_status midq_u16_distribution_exact_quantile_test(const midq_u16_distribution *distribution, double p, uint16_t hypothesis, midq_p_values *out);
midq_status midq_i32_distribution_exact_quantile_test(const midq_i32_distribution *distribution, double p, int32_t hypothesis, midq_p_values *out);
midq_status midq_u32_distribution_exact_quantile_test(const midq_u32_distribution *distribution, double p, uint32_t hypothesis, midq_p_values *out);
midq_status midq_i64_distribution_exact_quantile_test(const midq_i64_distribution *distribution, double p, int64_t hypothesis, midq_p_values *out);
midq_status midq_u64_distribution_exact_quantile_test(const midq_u64_distribution *distribution, double p, uint64_t hypothesis, midq_p_values *out);
midq_status midq_f32_distribution_exact_quantile_test(const midq_f32_distribution *distribution, double p, float hypothesis, midq_p_values *out);
midq_status midq_f64_distribution_exact_quantile_test(const midq_f64_distribution *distribution, double p, double hypothesis, midq_p_values *out);

/** The closest ranks among `count` values that each miss the quantile at 0 < p < 1 with probability
 * at most alpha / 2. */
midq_status midq_exact_ranks(uint64_t count, double p, double alpha, midq_ranks *out);

/* ==== Large samples ============================================================================================= */

/** The large-sample interval for the population's quantile at `p`, with confidence 1 - alpha. */
midq_status midq_i16_distribution_large_sample_interval(const midq_i16_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_u16_distribution_large_sample_interval(const midq_u16_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_i32_distribution_large_sample_interval(const midq_i32_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_u32_distribution_large_sample_interval(const midq_u32_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_i64_distribution_large_sample_interval(const midq_i64_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_u64_distribution_large_sample_interval(const midq_u64_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_f32_distribution_large_sample_interval(const midq_f32_distribution *distribution, double p, double alpha, midq_interval *out);
midq_status midq_f64_distribution_large_sample_interval(const midq_f64_distribution *distribution, double p, double alpha, midq_interval *out);

/** The large-sample test of whether the population's quantile at `p` could be `hypothesis`. */
midq_status midq_i16_distribution_large_sample_test(const midq_i16_distribution *distribution, double p, double hypothesis, midq_p_values *out);
midq_status midq_u16_distribution_large_sample_test(const midq_u16_distribution *distribution, double p, double hypothesis, midq_p_values *out);
midq_status midq_i32_distribution_large_sample_test(const midq_i32_distribution *distribution, double p, double hypothesis, midq_p_values *out);
midq_status midq_u32_distribution_large_sample_test(const midq_u32_distribution *distribution, double p, double hypothesis, midq_p_values *out);
midq_status midq_i64_distribution_large_sample_test(const midq_i64_distribution *distribution, double p, double hypothesis, midq_p_values *out);
midq_status midq_u64_distribution_large_sample_test(const midq_u64_distribution *distribution, double p, double hypothesis, midq_p_values *out);
midq_status midq_f32_distribution_large_sample_test(const midq_f32_distribution *distribution, double p, double hypothesis, midq_p_values *out);
midq_status midq_f64_distribution_large_sample_test(const midq_f64_distribution *distribution, double p, double hypothesis, midq_p_values *out);

/** The value that the population's quantile at `p` is below with confidence `u`, for a large
 * sample. It is infinite where the data sets no limit. */
midq_status midq_i16_distribution_confidence_quantile(const midq_i16_distribution *distribution, double p, double u, double *out);
midq_status midq_u16_distribution_confidence_quantile(const midq_u16_distribution *distribution, double p, double u, double *out);
midq_status midq_i32_distribution_confidence_quantile(const midq_i32_distribution *distribution, double p, double u, double *out);
midq_status midq_u32_distribution_confidence_quantile(const midq_u32_distribution *distribution, double p, double u, double *out);
midq_status midq_i64_distribution_confidence_quantile(const midq_i64_distribution *distribution, double p, double u, double *out);
midq_status midq_u64_distribution_confidence_quantile(const midq_u64_distribution *distribution, double p, double u, double *out);
midq_status midq_f32_distribution_confidence_quantile(const midq_f32_distribution *distribution, double p, double u, double *out);
midq_status midq_f64_distribution_confidence_quantile(const midq_f64_distribution *distribution, double p, double u, double *out);

/* ==== The mean ================================================================================================== */

/** What a sample says about the mean of a normal population. You may fill it in yourself. */
typedef struct midq_mean_confidence {
    /// The sample's mean.
    double mean;
    /// The standard deviation over the square root of the sample size.
    double standard_error;
    /// n - 1 if the standard deviation was estimated from the sample; 0 if it is known.
    uint64_t degrees;
} midq_mean_confidence;

/** What the sample says about a normal population's mean, by Student's t. */
midq_status midq_i16_distribution_mean_confidence(const midq_i16_distribution *distribution, midq_mean_confidence *out);
midq_status midq_u16_distribution_mean_confidence(const midq_u16_distribution *distribution, midq_mean_confidence *out);
midq_status midq_i32_distribution_mean_confidence(const midq_i32_distribution *distribution, midq_mean_confidence *out);
midq_status midq_u32_distribution_mean_confidence(const midq_u32_distribution *distribution, midq_mean_confidence *out);
midq_status midq_i64_distribution_mean_confidence(const midq_i64_distribution *distribution, midq_mean_confidence *out);
midq_status midq_u64_distribution_mean_confidence(const midq_u64_distribution *distribution, midq_mean_confidence *out);
midq_status midq_f32_distribution_mean_confidence(const midq_f32_distribution *distribution, midq_mean_confidence *out);
midq_status midq_f64_distribution_mean_confidence(const midq_f64_distribution *distribution, midq_mean_confidence *out);

/** What the sample says about the mean of a normal population with standard deviation `sigma`. */
midq_status midq_i16_distribution_mean_confidence_with_sigma(const midq_i16_distribution *distribution, double sigma, midq_mean_confidence *out);
midq_status midq_u16_distribution_mean_confidence_with_sigma(const midq_u16_distribution *distribution, double sigma, midq_mean_confidence *out);
midq_status midq_i32_distribution_mean_confidence_with_sigma(const midq_i32_distribution *distribution, double sigma, midq_mean_confidence *out);
midq_status midq_u32_distribution_mean_confidence_with_sigma(const midq_u32_distribution *distribution, double sigma, midq_mean_confidence *out);
midq_status midq_i64_distribution_mean_confidence_with_sigma(const midq_i64_distribution *distribution, double sigma, midq_mean_confidence *out);
midq_status midq_u64_distribution_mean_confidence_with_sigma(const midq_u64_distribution *distribution, double sigma, midq_mean_confidence *out);
midq_status midq_f32_distribution_mean_confidence_with_sigma(const midq_f32_distribution *distribution, double sigma, midq_mean_confidence *out);
midq_status midq_f64_distribution_mean_confidence_with_sigma(const midq_f64_distribution *distribution, double sigma, midq_mean_confidence *out);

/** As midq_T_distribution_mean_confidence, for data in any order, which is not sorted. */
midq_status midq_i16_mean_confidence(const int16_t *data, size_t len, midq_mean_confidence *out);
midq_status midq_u16_mean_confidence(const uint16_t *data, size_t len, midq_mean_confidence *out);
midq_status midq_i32_mean_confidence(const int32_t *data, size_t len, midq_mean_confidence *out);
midq_status midq_u32_mean_confidence(const uint32_t *data, size_t len, midq_mean_confidence *out);
midq_status midq_i64_mean_confidence(const int64_t *data, size_t len, midq_mean_confidence *out);
midq_status midq_u64_mean_confidence(const uint64_t *data, size_t len, midq_mean_confidence *out);
midq_status midq_f32_mean_confidence(const float *data, size_t len, midq_mean_confidence *out);
midq_status midq_f64_mean_confidence(const double *data, size_t len, midq_mean_confidence *out);

/** The value that the true mean is below with confidence `u`, for 0 < u < 1. */
midq_status midq_mean_confidence_quantile(const midq_mean_confidence *confidence, double u, double *out);

/** The interval for the mean with confidence 1 - alpha. */
midq_status midq_mean_confidence_interval(const midq_mean_confidence *confidence, double alpha, midq_interval *out);

/** Tests whether the mean could be `hypothesis`. */
midq_status midq_mean_confidence_test(const midq_mean_confidence *confidence, double hypothesis, midq_p_values *out);

/* ==== Credible intervals ======================================================================================== */

/** The values from `lower` to `upper`, both included. */
typedef struct midq_i16_interval {
    int16_t lower;
    int16_t upper;
} midq_i16_interval;
typedef struct midq_u16_interval { uint16_t lower; uint16_t upper; } midq_u16_interval;
typedef struct midq_i32_interval { int32_t lower; int32_t upper; } midq_i32_interval;
typedef struct midq_u32_interval { uint32_t lower; uint32_t upper; } midq_u32_interval;
typedef struct midq_i64_interval { int64_t lower; int64_t upper; } midq_i64_interval;
typedef struct midq_u64_interval { uint64_t lower; uint64_t upper; } midq_u64_interval;
typedef struct midq_f32_interval { float lower; float upper; } midq_f32_interval;
typedef struct midq_f64_interval { double lower; double upper; } midq_f64_interval;

/** The left quantiles at alpha / 2 and 1 - alpha / 2, between which lies at least 1 - alpha. */
midq_status midq_i16_distribution_credible_interval(const midq_i16_distribution *distribution, double alpha, midq_i16_interval *out);
midq_status midq_u16_distribution_credible_interval(const midq_u16_distribution *distribution, double alpha, midq_u16_interval *out);
midq_status midq_i32_distribution_credible_interval(const midq_i32_distribution *distribution, double alpha, midq_i32_interval *out);
midq_status midq_u32_distribution_credible_interval(const midq_u32_distribution *distribution, double alpha, midq_u32_interval *out);
midq_status midq_i64_distribution_credible_interval(const midq_i64_distribution *distribution, double alpha, midq_i64_interval *out);
midq_status midq_u64_distribution_credible_interval(const midq_u64_distribution *distribution, double alpha, midq_u64_interval *out);
midq_status midq_f32_distribution_credible_interval(const midq_f32_distribution *distribution, double alpha, midq_f32_interval *out);
midq_status midq_f64_distribution_credible_interval(const midq_f64_distribution *distribution, double alpha, midq_f64_interval *out);

/** The central interval that holds 1 - alpha of a model. */
midq_status midq_model_credible_interval(const midq_model *model, double alpha, midq_interval *out);

/* ==== Your own pivot ============================================================================================ */

/** A search for where your function crosses a target, with no callback. While `is_done` is 0,
 * evaluate the function at `point` and pass the result to midq_bisection_report. That takes at
 * most 66 rounds. The other fields are private. */
typedef struct midq_bisection {
    /// Where to evaluate the function next; the solution once the search is done.
    double point;
    double target;
    double lower;
    double upper;
    uint32_t tag;
    uint8_t ends_seen;
    uint8_t rises;
    /// 1 once `point` is the solution, else 0.
    uint8_t is_done;
} midq_bisection;

/** Starts a search from `lower` to `upper`. For the confidence quantile at u, the target is the
 * quantile of the pivot's law at u if the pivot increases, and at 1 - u if it decreases. */
midq_status midq_bisection_init(double target, double lower, double upper, midq_bisection *out);

/** Takes the function's value at `point`, and moves on. It fails with MIDQ_ERROR_NO_ROOT if both
 * ends of the bracket are on the same side of the target. */
midq_status midq_bisection_report(midq_bisection *bisection, double value);

#ifdef MIDQ_HOSTED
/** A function of yours, such as a density. To return NaN is to end the call with MIDQ_ERROR_NAN. */
typedef double (*midq_function)(void *context, double at);

/** A monotone function of a parameter, computed from your data, whose law at the true value is
 * known. */
typedef struct midq_pivot {
    /// The pivot at a value of the parameter.
    midq_function function;
    /// Passed to `function` as it is.
    void *context;
    /// The pivot's law at the true value.
    midq_model law;
    /// The least value of the parameter to consider.
    double lower;
    /// The greatest.
    double upper;
} midq_pivot;

/** The value that the parameter is below with confidence `u`, for 0 < u < 1. */
midq_status midq_pivot_quantile(const midq_pivot *pivot, double u, double *out);

/** The interval for the parameter with confidence 1 - alpha. */
midq_status midq_pivot_interval(const midq_pivot *pivot, double alpha, midq_interval *out);

/** Tests whether the parameter could be `hypothesis`. */
midq_status midq_pivot_test(const midq_pivot *pivot, double hypothesis, midq_p_values *out);
#endif

#ifdef __cplusplus
}
#endif

#endif
