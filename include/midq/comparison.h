/* Comparison
 *
 * How one distribution differs from another, or from a model.
 * The guide is docs/comparison.md.
 *
 * Sections:
 *   - First calls
 *   - PP plots
 *   - The comparison distribution
 *   - The closest model
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         float control[] = {1, 2, 3, 4}, treated[] = {3.5f, 4.5f, 5.5f, 6.5f};
 *         midq_f32_distribution first, second;
 *         double distance;
 *         if (midq_f32_distribution_from_unsorted(control, 4, &first) != MIDQ_OK) return 1;
 *         if (midq_f32_distribution_from_unsorted(treated, 4, &second) != MIDQ_OK) return 1;
 *         if (midq_f32_distribution_wasserstein(&first, &second, &distance) != MIDQ_OK) return 1;
 *         printf("the quantiles are %g apart on average\n", distance);
 *     }
 *     // Prints: the quantiles are 2.5 apart on average
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_COMPARISON_H
#define MIDQ_COMPARISON_H

#include "basics.h"
#include "distributions.h"
#include "estimation.h"
#include "intervals.h"
#include "models.h"
#include "prelude.h"
#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** The p-values of the hypothesis that two samples are from one population. */
typedef struct midq_two_sample_test {
    /// By Mann and Whitney's test. `greater` is small if the second sample's values tend to be greater.
    midq_p_values shift;
    /// By Kolmogorov and Smirnov's test, which sees a change of spread or shape too.
    double any_difference;
} midq_two_sample_test;

/** Tests whether two samples of independent readings could be from one population. */
midq_status midq_i16_distribution_two_sample_test(const midq_i16_distribution *first, const midq_i16_distribution *second, midq_two_sample_test *out);
midq_status midq_u16_distribution_two_sample_test(const midq_u16_distribution *first, const midq_u16_distribution *second, midq_two_sample_test *out);
midq_status midq_i32_distribution_two_sample_test(const midq_i32_distribution *first, const midq_i32_distribution *second, midq_two_sample_test *out);
midq_status midq_u32_distribution_two_sample_test(const midq_u32_distribution *first, const midq_u32_distribution *second, midq_two_sample_test *out);
midq_status midq_i64_distribution_two_sample_test(const midq_i64_distribution *first, const midq_i64_distribution *second, midq_two_sample_test *out);
midq_status midq_u64_distribution_two_sample_test(const midq_u64_distribution *first, const midq_u64_distribution *second, midq_two_sample_test *out);
midq_status midq_f32_distribution_two_sample_test(const midq_f32_distribution *first, const midq_f32_distribution *second, midq_two_sample_test *out);
midq_status midq_f64_distribution_two_sample_test(const midq_f64_distribution *first, const midq_f64_distribution *second, midq_two_sample_test *out);

/** Hosseini's distances. The gap at a level is the probability strictly between the two left
 * quantiles under one distribution plus that under the other. */
typedef struct midq_quantile_distance {
    /// The greatest gap over the levels.
    double sup;
    /// The gap's integral over the levels, not divided by their length.
    double integral;
} midq_quantile_distance;

/** Hosseini's quantile distance. `levels` holds a start and an end for each of `intervals` ascending
 * intervals of probability; with none, all levels count. */
midq_status midq_i16_distribution_distance(const midq_i16_distribution *distribution, const midq_i16_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_u16_distribution_distance(const midq_u16_distribution *distribution, const midq_u16_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_i32_distribution_distance(const midq_i32_distribution *distribution, const midq_i32_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_u32_distribution_distance(const midq_u32_distribution *distribution, const midq_u32_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_i64_distribution_distance(const midq_i64_distribution *distribution, const midq_i64_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_u64_distribution_distance(const midq_u64_distribution *distribution, const midq_u64_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_f32_distribution_distance(const midq_f32_distribution *distribution, const midq_f32_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_f64_distribution_distance(const midq_f64_distribution *distribution, const midq_f64_distribution *other, const double *levels, size_t intervals, midq_quantile_distance *out);

/** The Wasserstein-1 distance: the area between the two cdfs. */
midq_status midq_i16_distribution_wasserstein(const midq_i16_distribution *distribution, const midq_i16_distribution *other, double *out);
midq_status midq_u16_distribution_wasserstein(const midq_u16_distribution *distribution, const midq_u16_distribution *other, double *out);
midq_status midq_i32_distribution_wasserstein(const midq_i32_distribution *distribution, const midq_i32_distribution *other, double *out);
midq_status midq_u32_distribution_wasserstein(const midq_u32_distribution *distribution, const midq_u32_distribution *other, double *out);
midq_status midq_i64_distribution_wasserstein(const midq_i64_distribution *distribution, const midq_i64_distribution *other, double *out);
midq_status midq_u64_distribution_wasserstein(const midq_u64_distribution *distribution, const midq_u64_distribution *other, double *out);
midq_status midq_f32_distribution_wasserstein(const midq_f32_distribution *distribution, const midq_f32_distribution *other, double *out);
midq_status midq_f64_distribution_wasserstein(const midq_f64_distribution *distribution, const midq_f64_distribution *other, double *out);

/* ==== PP plots ================================================================================================== */

/** What the second of two samples is compared with: a `MIDQ_AGAINST_` constant. */
typedef uint32_t midq_against;
#define MIDQ_AGAINST_FIRST  UINT32_C(1)  /**< The first. */
#define MIDQ_AGAINST_POOLED UINT32_C(2)  /**< Both together, which leaves no mass unmatched. Real weights cannot be pooled. */

/** A whole PP plot in a few numbers. */
typedef struct midq_pp_summary {
    /// The chance that a draw from the second is below one from the reference, with half of a tie.
    double area;
    /// The probability of the values that the reference lacks.
    double unmatched;
    /// The greatest comparison density.
    double max_density;
} midq_pp_summary;

/** The PP plot: the origin, then for each value of either distribution the reference's cdf as x
 * and that of `second` as y. */
midq_status midq_i16_distribution_pp_curve(const midq_i16_distribution *first, const midq_i16_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u16_distribution_pp_curve(const midq_u16_distribution *first, const midq_u16_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i32_distribution_pp_curve(const midq_i32_distribution *first, const midq_i32_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u32_distribution_pp_curve(const midq_u32_distribution *first, const midq_u32_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i64_distribution_pp_curve(const midq_i64_distribution *first, const midq_i64_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u64_distribution_pp_curve(const midq_u64_distribution *first, const midq_u64_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f32_distribution_pp_curve(const midq_f32_distribution *first, const midq_f32_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f64_distribution_pp_curve(const midq_f64_distribution *first, const midq_f64_distribution *second, midq_against against, midq_curve_point *out, size_t capacity, size_t *written);

/** The area beneath the PP plot, its unmatched mass and its greatest slope. */
midq_status midq_i16_distribution_pp_summary(const midq_i16_distribution *first, const midq_i16_distribution *second, midq_against against, midq_pp_summary *out);
midq_status midq_u16_distribution_pp_summary(const midq_u16_distribution *first, const midq_u16_distribution *second, midq_against against, midq_pp_summary *out);
midq_status midq_i32_distribution_pp_summary(const midq_i32_distribution *first, const midq_i32_distribution *second, midq_against against, midq_pp_summary *out);
midq_status midq_u32_distribution_pp_summary(const midq_u32_distribution *first, const midq_u32_distribution *second, midq_against against, midq_pp_summary *out);
midq_status midq_i64_distribution_pp_summary(const midq_i64_distribution *first, const midq_i64_distribution *second, midq_against against, midq_pp_summary *out);
midq_status midq_u64_distribution_pp_summary(const midq_u64_distribution *first, const midq_u64_distribution *second, midq_against against, midq_pp_summary *out);
midq_status midq_f32_distribution_pp_summary(const midq_f32_distribution *first, const midq_f32_distribution *second, midq_against against, midq_pp_summary *out);
midq_status midq_f64_distribution_pp_summary(const midq_f64_distribution *first, const midq_f64_distribution *second, midq_against against, midq_pp_summary *out);

/** The PP plot against a model: (0, 0), then for each distinct value the model's cdf as x and its
 * mid-distribution as y, then (1, 1). */
midq_status midq_i16_distribution_pp_curve_with_model(const midq_i16_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u16_distribution_pp_curve_with_model(const midq_u16_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i32_distribution_pp_curve_with_model(const midq_i32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u32_distribution_pp_curve_with_model(const midq_u32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i64_distribution_pp_curve_with_model(const midq_i64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u64_distribution_pp_curve_with_model(const midq_u64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f32_distribution_pp_curve_with_model(const midq_f32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f64_distribution_pp_curve_with_model(const midq_f64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);

/* ==== The comparison distribution =============================================================================== */

/** What to ask of Parzen's comparison distribution D, which places one distribution among the
 * quantiles of a reference: a `MIDQ_COMPARISON_` constant. */
typedef uint32_t midq_comparison;
#define MIDQ_COMPARISON_SHARE     UINT32_C(1)  /**< D(u): the probability, under the other distribution, of the lowest share u of the reference. */
#define MIDQ_COMPARISON_DENSITY   UINT32_C(2)  /**< The slope of D at u. It is 1 throughout if the two are equal. */
#define MIDQ_COMPARISON_INVERSE   UINT32_C(3)  /**< The least share of the reference at which D reaches u. */
#define MIDQ_COMPARISON_UNMATCHED UINT32_C(4)  /**< The probability of the values that the reference cannot take, which is the same for any u. */

/** Compares `second` with `first`, or with the two pooled. */
midq_status midq_i16_distribution_compare(const midq_i16_distribution *first, const midq_i16_distribution *second, midq_against against, midq_comparison what, double u, double *out);
midq_status midq_u16_distribution_compare(const midq_u16_distribution *first, const midq_u16_distribution *second, midq_against against, midq_comparison what, double u, double *out);
midq_status midq_i32_distribution_compare(const midq_i32_distribution *first, const midq_i32_distribution *second, midq_against against, midq_comparison what, double u, double *out);
midq_status midq_u32_distribution_compare(const midq_u32_distribution *first, const midq_u32_distribution *second, midq_against against, midq_comparison what, double u, double *out);
midq_status midq_i64_distribution_compare(const midq_i64_distribution *first, const midq_i64_distribution *second, midq_against against, midq_comparison what, double u, double *out);
midq_status midq_u64_distribution_compare(const midq_u64_distribution *first, const midq_u64_distribution *second, midq_against against, midq_comparison what, double u, double *out);
midq_status midq_f32_distribution_compare(const midq_f32_distribution *first, const midq_f32_distribution *second, midq_against against, midq_comparison what, double u, double *out);
midq_status midq_f64_distribution_compare(const midq_f64_distribution *first, const midq_f64_distribution *second, midq_against against, midq_comparison what, double u, double *out);

/** Compares data with a model as the reference. D is a step function, and the density is the slope
 * of the PP plot. */
midq_status midq_i16_distribution_compare_with_model(const midq_i16_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);
midq_status midq_u16_distribution_compare_with_model(const midq_u16_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);
midq_status midq_i32_distribution_compare_with_model(const midq_i32_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);
midq_status midq_u32_distribution_compare_with_model(const midq_u32_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);
midq_status midq_i64_distribution_compare_with_model(const midq_i64_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);
midq_status midq_u64_distribution_compare_with_model(const midq_u64_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);
midq_status midq_f32_distribution_compare_with_model(const midq_f32_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);
midq_status midq_f64_distribution_compare_with_model(const midq_f64_distribution *distribution, const midq_model *model, midq_comparison what, double u, double *out);

/** Compares one model with another. The density needs 0 < u < 1. */
midq_status midq_model_compare(const midq_model *reference, const midq_model *other, midq_comparison what, double u, double *out);

/* ==== The closest model ========================================================================================= */

/** The quantile distance from a model, with `levels` as for two distributions. */
midq_status midq_i16_distribution_distance_to_model(const midq_i16_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_u16_distribution_distance_to_model(const midq_u16_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_i32_distribution_distance_to_model(const midq_i32_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_u32_distribution_distance_to_model(const midq_u32_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_i64_distribution_distance_to_model(const midq_i64_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_u64_distribution_distance_to_model(const midq_u64_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_f32_distribution_distance_to_model(const midq_f32_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);
midq_status midq_f64_distribution_distance_to_model(const midq_f64_distribution *distribution, const midq_model *model, const double *levels, size_t intervals, midq_quantile_distance *out);

/** The quantile distance between two models. `levels` holds a start and an end for each of
 * `intervals` ascending intervals of probability; with none, all levels count. */
midq_status midq_model_distance(const midq_model *model, const midq_model *other, const double *levels, size_t intervals, midq_quantile_distance *out);

/** What a fit minimises: a `MIDQ_CRITERION_` constant. */
typedef uint32_t midq_criterion;
#define MIDQ_CRITERION_INTEGRAL UINT32_C(1)  /**< The integral of the gap. */
#define MIDQ_CRITERION_SUP      UINT32_C(2)  /**< The greatest gap. */

/** A minimum-distance fit, to be filled in by the caller. It finds a local minimum. */
typedef struct midq_distance_fit {
    /// The family, with its shapes and whichever of location and scale is known.
    midq_model model;
    midq_unknown unknown;
    midq_criterion criterion;
    /// A start and an end for each interval of probability, in ascending order.
    const double *levels;
    /// With none, all levels count.
    size_t intervals;
} midq_distance_fit;

/** The outcome of a minimum-distance fit. */
typedef struct midq_closest {
    midq_model model;
    midq_quantile_distance distance;
} midq_closest;

/** The model of a family that is closest to the distribution. */
midq_status midq_i16_distribution_closest(const midq_i16_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);
midq_status midq_u16_distribution_closest(const midq_u16_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);
midq_status midq_i32_distribution_closest(const midq_i32_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);
midq_status midq_u32_distribution_closest(const midq_u32_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);
midq_status midq_i64_distribution_closest(const midq_i64_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);
midq_status midq_u64_distribution_closest(const midq_u64_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);
midq_status midq_f32_distribution_closest(const midq_f32_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);
midq_status midq_f64_distribution_closest(const midq_f64_distribution *distribution, const midq_distance_fit *fit, midq_closest *out);

/** The model of a family that is closest to `target`. */
midq_status midq_model_closest(const midq_model *target, const midq_distance_fit *fit, midq_closest *out);

#ifdef __cplusplus
}
#endif

#endif
