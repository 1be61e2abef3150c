/* Estimation
 *
 * Standard errors, and location and scale from a few quantiles.
 * The guide is docs/methods/estimation.md.
 *
 * Sections:
 *   - First calls
 *   - From a few quantiles
 *   - The best order statistic
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         const midq_model normal = {.family = MIDQ_FAMILY_NORMAL, .scale = 1};
 *         const double levels[] = {0.25, 0.75}, quartiles[] = {98, 102};
 *         midq_model_estimate estimate;
 *         if (midq_model_estimate_from_quantiles(&normal, MIDQ_UNKNOWN_BOTH, levels, quartiles, 2, &estimate) != MIDQ_OK) {
 *             return 1;
 *         }
 *         printf("mean %.1f, standard deviation %.3f\n", estimate.model.location, estimate.model.scale);
 *     }
 *     // Prints: mean 100.0, standard deviation 2.965
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_ESTIMATION_H
#define MIDQ_ESTIMATION_H

#include "basics.h"
#include "distributions.h"
#include "models.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** The standard error of the sample's mid-quantile at 0 < u < 1, with no model. It fails where the
 * sample cannot bound that quantile on both sides with 95% confidence. */
midq_status midq_i16_distribution_standard_error(const midq_i16_distribution *distribution, double u, double *out);
midq_status midq_u16_distribution_standard_error(const midq_u16_distribution *distribution, double u, double *out);
midq_status midq_i32_distribution_standard_error(const midq_i32_distribution *distribution, double u, double *out);
midq_status midq_u32_distribution_standard_error(const midq_u32_distribution *distribution, double u, double *out);
midq_status midq_i64_distribution_standard_error(const midq_i64_distribution *distribution, double u, double *out);
midq_status midq_u64_distribution_standard_error(const midq_u64_distribution *distribution, double u, double *out);
midq_status midq_f32_distribution_standard_error(const midq_f32_distribution *distribution, double u, double *out);
midq_status midq_f64_distribution_standard_error(const midq_f64_distribution *distribution, double u, double *out);

/** The standard error of the quantile at 0 < u < 1 of `count` draws from a model. */
midq_status midq_model_standard_error(const midq_model *model, uint64_t count, double u, double *out);

/** Which of a model's parameters to estimate: a `MIDQ_UNKNOWN_` constant. */
typedef uint32_t midq_unknown;
#define MIDQ_UNKNOWN_LOCATION UINT32_C(1)  /**< The location; the model gives the scale. */
#define MIDQ_UNKNOWN_SCALE    UINT32_C(2)  /**< The scale; the model gives the location. */
#define MIDQ_UNKNOWN_BOTH     UINT32_C(3)  /**< Location and scale; the model gives only the family. */

/** A symmetric matrix over (location, scale). */
typedef struct midq_matrix {
    double location;
    double cross;
    double scale;
} midq_matrix;

/** Efficient estimates of location and scale. */
typedef struct midq_model_estimate {
    /// The given model, with the estimates in place of its unknown parameters.
    midq_model model;
    /// Divided by the sample size, the estimates' covariance. A known parameter's entries are 0.
    midq_matrix unit_covariance;
    /// The information in the quantiles that were used.
    midq_matrix information;
    /// False, with a covariance of zeros, where the extreme values decide the estimate.
    bool has_covariance;
} midq_model_estimate;

/** Estimates a model's location, scale or both from every distinct value. */
midq_status midq_i16_distribution_efficient_estimate(const midq_i16_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);
midq_status midq_u16_distribution_efficient_estimate(const midq_u16_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);
midq_status midq_i32_distribution_efficient_estimate(const midq_i32_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);
midq_status midq_u32_distribution_efficient_estimate(const midq_u32_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);
midq_status midq_i64_distribution_efficient_estimate(const midq_i64_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);
midq_status midq_u64_distribution_efficient_estimate(const midq_u64_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);
midq_status midq_f32_distribution_efficient_estimate(const midq_f32_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);
midq_status midq_f64_distribution_efficient_estimate(const midq_f64_distribution *distribution, const midq_model *model, midq_unknown unknown, midq_model_estimate *out);

/* ==== From a few quantiles ====================================================================================== */

/** Estimates location, scale or both from the `values` of a sample's quantiles at `len` ascending
 * `levels`. */
midq_status midq_model_estimate_from_quantiles(const midq_model *model, midq_unknown unknown, const double *levels, const double *values, size_t len, midq_model_estimate *out);

/** Estimates a model's location, scale or both from the mid-quantiles at `len` ascending levels. */
midq_status midq_i16_distribution_estimate_at_levels(const midq_i16_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);
midq_status midq_u16_distribution_estimate_at_levels(const midq_u16_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);
midq_status midq_i32_distribution_estimate_at_levels(const midq_i32_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);
midq_status midq_u32_distribution_estimate_at_levels(const midq_u32_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);
midq_status midq_i64_distribution_estimate_at_levels(const midq_i64_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);
midq_status midq_u64_distribution_estimate_at_levels(const midq_u64_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);
midq_status midq_f32_distribution_estimate_at_levels(const midq_f32_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);
midq_status midq_f64_distribution_estimate_at_levels(const midq_f64_distribution *distribution, const midq_model *model, midq_unknown unknown, const double *levels, size_t len, midq_model_estimate *out);

/** The most levels that midq_model_best_levels chooses. */
#define MIDQ_MAX_LEVELS 64

/** Writes the `count` levels whose quantiles best estimate the unknown parameters, and the share of
 * the full sample's information that they keep. The result is undefined where that information is
 * infinite, as for an exponential law's location. */
midq_status midq_model_best_levels(const midq_model *model, midq_unknown unknown, double *out, size_t count, double *efficiency);

/** The information about location and scale, per draw and at scale 1, in the quantiles at `len`
 * ascending levels. */
midq_status midq_model_information(const midq_model *model, const double *levels, size_t len, midq_matrix *out);

/** The covariance of the quantiles at `u` and `v` of `count` draws from a model. */
midq_status midq_model_quantile_covariance(const midq_model *model, uint64_t count, double u, double v, double *out);

/** The covariance of the sample's quantiles at `u` and `v`, with no model. */
midq_status midq_i16_distribution_quantile_covariance(const midq_i16_distribution *distribution, double u, double v, double *out);
midq_status midq_u16_distribution_quantile_covariance(const midq_u16_distribution *distribution, double u, double v, double *out);
midq_status midq_i32_distribution_quantile_covariance(const midq_i32_distribution *distribution, double u, double v, double *out);
midq_status midq_u32_distribution_quantile_covariance(const midq_u32_distribution *distribution, double u, double v, double *out);
midq_status midq_i64_distribution_quantile_covariance(const midq_i64_distribution *distribution, double u, double v, double *out);
midq_status midq_u64_distribution_quantile_covariance(const midq_u64_distribution *distribution, double u, double v, double *out);
midq_status midq_f32_distribution_quantile_covariance(const midq_f32_distribution *distribution, double u, double v, double *out);
midq_status midq_f64_distribution_quantile_covariance(const midq_f64_distribution *distribution, double u, double v, double *out);

/* ==== The best order statistic ================================================================================== */

/** The sample's value with the least expected loss as an estimate of the quantile at `p`. */
midq_status midq_i16_distribution_best_order_statistic(const midq_i16_distribution *distribution, double p, int16_t *out);
midq_status midq_u16_distribution_best_order_statistic(const midq_u16_distribution *distribution, double p, uint16_t *out);
midq_status midq_i32_distribution_best_order_statistic(const midq_i32_distribution *distribution, double p, int32_t *out);
midq_status midq_u32_distribution_best_order_statistic(const midq_u32_distribution *distribution, double p, uint32_t *out);
midq_status midq_i64_distribution_best_order_statistic(const midq_i64_distribution *distribution, double p, int64_t *out);
midq_status midq_u64_distribution_best_order_statistic(const midq_u64_distribution *distribution, double p, uint64_t *out);
midq_status midq_f32_distribution_best_order_statistic(const midq_f32_distribution *distribution, double p, float *out);
midq_status midq_f64_distribution_best_order_statistic(const midq_f64_distribution *distribution, double p, double *out);

/** The rank, from 1, with the least expected loss for the quantile at `p`. */
midq_status midq_best_rank(uint64_t count, double p, uint64_t *out);

/** The mean probability loss of the value at `rank`, from 1, among `count` draws from any
 * continuous law, as an estimate of the quantile at `p`. */
midq_status midq_expected_loss(uint64_t count, uint64_t rank, double p, double *out);

/** The p whose quantile the value at `rank`, from 1, estimates with the least expected loss. */
midq_status midq_optimal_plotting_position(uint64_t count, uint64_t rank, double *out);

#ifdef __cplusplus
}
#endif

#endif
