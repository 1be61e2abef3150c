/* Shape
 *
 * Which family suits some data, its tails, and Q-Q plots.
 * The guide is docs/methods/shape.md.
 *
 * Sections:
 *   - First calls
 *   - Fitting
 *   - Curves and bands
 *   - Tails, density and scale
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         const midq_model source = {.family = MIDQ_FAMILY_LAPLACE, .location = 20, .scale = 2};
 *         double readings[1000];
 *         for (int i = 0; i < 1000; i++) {
 *             if (midq_model_quantile(&source, (i + 0.5) / 1000, &readings[i]) != MIDQ_OK) return 1;
 *         }
 *
 *         midq_f64_distribution sample;
 *         midq_identification shape;
 *         if (midq_f64_distribution_from_unsorted(readings, 1000, &sample) != MIDQ_OK) return 1;
 *         if (midq_f64_distribution_identify(&sample, &shape) != MIDQ_OK) return 1;
 *         printf("%s, with scale %.1f\n", midq_family_name(shape.fits[0].model.family), shape.fits[0].model.scale);
 *     }
 *     // Prints: Laplace, with scale 2.0
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_SHAPE_H
#define MIDQ_SHAPE_H

#include "basics.h"
#include "distributions.h"
#include "intervals.h"
#include "models.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** How many families there are, and so the most fits that a ranking writes. */
#define MIDQ_FAMILIES 10

/** A model fitted to data. */
typedef struct midq_shape_fit {
    /// The family, with its location, scale and shapes.
    midq_model model;
    /// The root mean square gap between its Q/Q curve and the data's, at 0.05, 0.10 ... 0.95.
    double gap;
} midq_shape_fit;

/** Which families suit some data. */
typedef struct midq_identification {
    /// The first is the simplest that the data cannot tell from the best.
    midq_shape_fit fits[MIDQ_FAMILIES];
    /// How many of them, from the first on, suit the data as well as the first. It is 0 if even
    /// the first is plainly wrong.
    size_t suitable;
    /// The law of all but the outliers if is_normal_with_outliers, and otherwise the first fit.
    midq_model bulk;
    /// Whether a normal law with outliers describes the data better than any family does.
    bool is_normal_with_outliers;
} midq_identification;

/** Fits every family, and tells which of them suit the data. */
midq_status midq_i16_distribution_identify(const midq_i16_distribution *distribution, midq_identification *out);
midq_status midq_u16_distribution_identify(const midq_u16_distribution *distribution, midq_identification *out);
midq_status midq_i32_distribution_identify(const midq_i32_distribution *distribution, midq_identification *out);
midq_status midq_u32_distribution_identify(const midq_u32_distribution *distribution, midq_identification *out);
midq_status midq_i64_distribution_identify(const midq_i64_distribution *distribution, midq_identification *out);
midq_status midq_u64_distribution_identify(const midq_u64_distribution *distribution, midq_identification *out);
midq_status midq_f32_distribution_identify(const midq_f32_distribution *distribution, midq_identification *out);
midq_status midq_f64_distribution_identify(const midq_f64_distribution *distribution, midq_identification *out);

/** The p-value of the hypothesis that independent readings, rounded or not, are normal. It needs five
 * values, of which four differ. */
midq_status midq_i16_distribution_normality_test(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_normality_test(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_normality_test(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_normality_test(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_normality_test(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_normality_test(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_normality_test(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_normality_test(const midq_f64_distribution *distribution, double *out);

/* ==== Fitting =================================================================================================== */

/** The likeliest model of a family: its location, scale and shapes. Every value is possible under it. */
midq_status midq_i16_distribution_fit_shapes(const midq_i16_distribution *distribution, midq_family family, midq_shape_fit *out);
midq_status midq_u16_distribution_fit_shapes(const midq_u16_distribution *distribution, midq_family family, midq_shape_fit *out);
midq_status midq_i32_distribution_fit_shapes(const midq_i32_distribution *distribution, midq_family family, midq_shape_fit *out);
midq_status midq_u32_distribution_fit_shapes(const midq_u32_distribution *distribution, midq_family family, midq_shape_fit *out);
midq_status midq_i64_distribution_fit_shapes(const midq_i64_distribution *distribution, midq_family family, midq_shape_fit *out);
midq_status midq_u64_distribution_fit_shapes(const midq_u64_distribution *distribution, midq_family family, midq_shape_fit *out);
midq_status midq_f32_distribution_fit_shapes(const midq_f32_distribution *distribution, midq_family family, midq_shape_fit *out);
midq_status midq_f64_distribution_fit_shapes(const midq_f64_distribution *distribution, midq_family family, midq_shape_fit *out);

/** Fits a model's location and scale by the quartiles, keeping its shapes. */
midq_status midq_i16_distribution_quartile_fit(const midq_i16_distribution *distribution, const midq_model *model, midq_shape_fit *out);
midq_status midq_u16_distribution_quartile_fit(const midq_u16_distribution *distribution, const midq_model *model, midq_shape_fit *out);
midq_status midq_i32_distribution_quartile_fit(const midq_i32_distribution *distribution, const midq_model *model, midq_shape_fit *out);
midq_status midq_u32_distribution_quartile_fit(const midq_u32_distribution *distribution, const midq_model *model, midq_shape_fit *out);
midq_status midq_i64_distribution_quartile_fit(const midq_i64_distribution *distribution, const midq_model *model, midq_shape_fit *out);
midq_status midq_u64_distribution_quartile_fit(const midq_u64_distribution *distribution, const midq_model *model, midq_shape_fit *out);
midq_status midq_f32_distribution_quartile_fit(const midq_f32_distribution *distribution, const midq_model *model, midq_shape_fit *out);
midq_status midq_f64_distribution_quartile_fit(const midq_f64_distribution *distribution, const midq_model *model, midq_shape_fit *out);

/** Fits every family, and writes the best `count` of the MIDQ_FAMILIES fits, in the order of
 * midq_T_distribution_identify. */
midq_status midq_i16_distribution_rank_families(const midq_i16_distribution *distribution, midq_shape_fit *out, size_t count);
midq_status midq_u16_distribution_rank_families(const midq_u16_distribution *distribution, midq_shape_fit *out, size_t count);
midq_status midq_i32_distribution_rank_families(const midq_i32_distribution *distribution, midq_shape_fit *out, size_t count);
midq_status midq_u32_distribution_rank_families(const midq_u32_distribution *distribution, midq_shape_fit *out, size_t count);
midq_status midq_i64_distribution_rank_families(const midq_i64_distribution *distribution, midq_shape_fit *out, size_t count);
midq_status midq_u64_distribution_rank_families(const midq_u64_distribution *distribution, midq_shape_fit *out, size_t count);
midq_status midq_f32_distribution_rank_families(const midq_f32_distribution *distribution, midq_shape_fit *out, size_t count);
midq_status midq_f64_distribution_rank_families(const midq_f64_distribution *distribution, midq_shape_fit *out, size_t count);

/* ==== Curves and bands ========================================================================================== */

/** A vertex of a Q-Q or Q/Q curve. */
typedef struct midq_curve_point {
    double x;
    double y;
} midq_curve_point;

/** The number of distinct values, which is the length of each Q-Q curve, Q/Q curve and band. */
midq_status midq_i16_distribution_curve_len(const midq_i16_distribution *distribution, size_t *out);
midq_status midq_u16_distribution_curve_len(const midq_u16_distribution *distribution, size_t *out);
midq_status midq_i32_distribution_curve_len(const midq_i32_distribution *distribution, size_t *out);
midq_status midq_u32_distribution_curve_len(const midq_u32_distribution *distribution, size_t *out);
midq_status midq_i64_distribution_curve_len(const midq_i64_distribution *distribution, size_t *out);
midq_status midq_u64_distribution_curve_len(const midq_u64_distribution *distribution, size_t *out);
midq_status midq_f32_distribution_curve_len(const midq_f32_distribution *distribution, size_t *out);
midq_status midq_f64_distribution_curve_len(const midq_f64_distribution *distribution, size_t *out);

/** The Q-Q plot: each distinct value against the model's quantile at its mid-distribution. */
midq_status midq_i16_distribution_qq_curve(const midq_i16_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u16_distribution_qq_curve(const midq_u16_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i32_distribution_qq_curve(const midq_i32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u32_distribution_qq_curve(const midq_u32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i64_distribution_qq_curve(const midq_i64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u64_distribution_qq_curve(const midq_u64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f32_distribution_qq_curve(const midq_f32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f64_distribution_qq_curve(const midq_f64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);

/** The Q-Q plot with both axes as quantile/quartile scores. */
midq_status midq_i16_distribution_aligned_qq_curve(const midq_i16_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u16_distribution_aligned_qq_curve(const midq_u16_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i32_distribution_aligned_qq_curve(const midq_i32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u32_distribution_aligned_qq_curve(const midq_u32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i64_distribution_aligned_qq_curve(const midq_i64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u64_distribution_aligned_qq_curve(const midq_u64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f32_distribution_aligned_qq_curve(const midq_f32_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f64_distribution_aligned_qq_curve(const midq_f64_distribution *distribution, const midq_model *model, midq_curve_point *out, size_t capacity, size_t *written);

/** The Q/Q curve: each distinct value's quantile/quartile score against its mid-distribution. */
midq_status midq_i16_distribution_quartile_curve(const midq_i16_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u16_distribution_quartile_curve(const midq_u16_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i32_distribution_quartile_curve(const midq_i32_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u32_distribution_quartile_curve(const midq_u32_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_i64_distribution_quartile_curve(const midq_i64_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_u64_distribution_quartile_curve(const midq_u64_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f32_distribution_quartile_curve(const midq_f32_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);
midq_status midq_f64_distribution_quartile_curve(const midq_f64_distribution *distribution, midq_curve_point *out, size_t capacity, size_t *written);

/** A point of a Q-Q plot, with confidence limits for the population's quantile there. */
typedef struct midq_band_point {
    /// The model's quantile.
    double x;
    /// The sample's value.
    double y;
    /// The lower limit, which may be minus infinity.
    double lower;
    /// The upper limit, which may be infinity.
    double upper;
} midq_band_point;

/** The Q-Q plot with an interval of confidence 1 - alpha at each point. */
midq_status midq_i16_distribution_confidence_band(const midq_i16_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);
midq_status midq_u16_distribution_confidence_band(const midq_u16_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);
midq_status midq_i32_distribution_confidence_band(const midq_i32_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);
midq_status midq_u32_distribution_confidence_band(const midq_u32_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);
midq_status midq_i64_distribution_confidence_band(const midq_i64_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);
midq_status midq_u64_distribution_confidence_band(const midq_u64_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);
midq_status midq_f32_distribution_confidence_band(const midq_f32_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);
midq_status midq_f64_distribution_confidence_band(const midq_f64_distribution *distribution, const midq_model *model, double alpha, midq_band_point *out, size_t capacity, size_t *written);

/** The rising lines that lie inside a band. Their slopes are the scales that suit the model. */
typedef struct midq_lines {
    /// At least 0.
    double least_slope;
    /// It may be infinite.
    double greatest_slope;
    /// An intercept that suits the least slope.
    double intercept;
    /// False if no line fits; then the other fields are 0.
    bool exist;
} midq_lines;

/** The lines that the Q-Q plot could follow; none if no location and scale suit the model. Samples of
 * the model's family, rounded or not, fail with probability at most alpha. */
midq_status midq_i16_distribution_line_test(const midq_i16_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);
midq_status midq_u16_distribution_line_test(const midq_u16_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);
midq_status midq_i32_distribution_line_test(const midq_i32_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);
midq_status midq_u32_distribution_line_test(const midq_u32_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);
midq_status midq_i64_distribution_line_test(const midq_i64_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);
midq_status midq_u64_distribution_line_test(const midq_u64_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);
midq_status midq_f32_distribution_line_test(const midq_f32_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);
midq_status midq_f64_distribution_line_test(const midq_f64_distribution *distribution, const midq_model *model, double alpha, midq_lines *out);

/** The rising lines inside a stored band. To test a model, use midq_T_distribution_line_test. */
midq_status midq_band_lines(const midq_band_point *band, size_t len, midq_lines *out);

/** Whether a candidate curve stays inside a band, given its height at each of the `len` points. */
midq_status midq_band_contains(const midq_band_point *band, const double *heights, size_t len, bool *out);

/* ==== Tails, density and scale ================================================================================== */

/** One end of a distribution: a `MIDQ_SIDE_` constant. */
typedef uint32_t midq_side;
#define MIDQ_SIDE_LEFT  UINT32_C(1)  /**< The least values. */
#define MIDQ_SIDE_RIGHT UINT32_C(2)  /**< The greatest values. */

/** Pickands' estimate of a tail exponent, from the mid-quantiles at one, two and four times `level`
 * from that side. midq_pickands_level gives the usual level. */
midq_status midq_i16_distribution_tail_exponent(const midq_i16_distribution *distribution, midq_side side, double level, double *out);
midq_status midq_u16_distribution_tail_exponent(const midq_u16_distribution *distribution, midq_side side, double level, double *out);
midq_status midq_i32_distribution_tail_exponent(const midq_i32_distribution *distribution, midq_side side, double level, double *out);
midq_status midq_u32_distribution_tail_exponent(const midq_u32_distribution *distribution, midq_side side, double level, double *out);
midq_status midq_i64_distribution_tail_exponent(const midq_i64_distribution *distribution, midq_side side, double level, double *out);
midq_status midq_u64_distribution_tail_exponent(const midq_u64_distribution *distribution, midq_side side, double level, double *out);
midq_status midq_f32_distribution_tail_exponent(const midq_f32_distribution *distribution, midq_side side, double level, double *out);
midq_status midq_f64_distribution_tail_exponent(const midq_f64_distribution *distribution, midq_side side, double level, double *out);

/** The usual level for the tail exponent of `count` values: min(1/8, 1 / sqrt(count)). */
midq_status midq_pickands_level(uint64_t count, double *out);

/** The slope of the mid-quantile within `bandwidth` of `u`, which estimates one over the density
 * there. midq_bofinger_bandwidth gives a good bandwidth. */
midq_status midq_i16_distribution_quantile_density(const midq_i16_distribution *distribution, double u, double bandwidth, double *out);
midq_status midq_u16_distribution_quantile_density(const midq_u16_distribution *distribution, double u, double bandwidth, double *out);
midq_status midq_i32_distribution_quantile_density(const midq_i32_distribution *distribution, double u, double bandwidth, double *out);
midq_status midq_u32_distribution_quantile_density(const midq_u32_distribution *distribution, double u, double bandwidth, double *out);
midq_status midq_i64_distribution_quantile_density(const midq_i64_distribution *distribution, double u, double bandwidth, double *out);
midq_status midq_u64_distribution_quantile_density(const midq_u64_distribution *distribution, double u, double bandwidth, double *out);
midq_status midq_f32_distribution_quantile_density(const midq_f32_distribution *distribution, double u, double bandwidth, double *out);
midq_status midq_f64_distribution_quantile_density(const midq_f64_distribution *distribution, double u, double bandwidth, double *out);

/** Bofinger's bandwidth for the quantile density of `count` values at 0 < u < 1. */
midq_status midq_bofinger_bandwidth(uint64_t count, double u, double *out);

/** The scale for the score u - 1/2: a quarter of the mean distance between two draws. */
midq_status midq_i16_distribution_linear_scale(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_linear_scale(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_linear_scale(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_linear_scale(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_linear_scale(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_linear_scale(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_linear_scale(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_linear_scale(const midq_f64_distribution *distribution, double *out);

/** The scale for the normal score, which estimates a normal population's standard deviation. */
midq_status midq_i16_distribution_normal_scale(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_normal_scale(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_normal_scale(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_normal_scale(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_normal_scale(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_normal_scale(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_normal_scale(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_normal_scale(const midq_f64_distribution *distribution, double *out);

#ifdef MIDQ_HOSTED
/** The scale for any score, given its antiderivative, which is zero at 0 and at 1. */
midq_status midq_i16_distribution_score_scale(const midq_i16_distribution *distribution, midq_function antiderivative, void *context, double *out);
midq_status midq_u16_distribution_score_scale(const midq_u16_distribution *distribution, midq_function antiderivative, void *context, double *out);
midq_status midq_i32_distribution_score_scale(const midq_i32_distribution *distribution, midq_function antiderivative, void *context, double *out);
midq_status midq_u32_distribution_score_scale(const midq_u32_distribution *distribution, midq_function antiderivative, void *context, double *out);
midq_status midq_i64_distribution_score_scale(const midq_i64_distribution *distribution, midq_function antiderivative, void *context, double *out);
midq_status midq_u64_distribution_score_scale(const midq_u64_distribution *distribution, midq_function antiderivative, void *context, double *out);
midq_status midq_f32_distribution_score_scale(const midq_f32_distribution *distribution, midq_function antiderivative, void *context, double *out);
midq_status midq_f64_distribution_score_scale(const midq_f64_distribution *distribution, midq_function antiderivative, void *context, double *out);
#endif

/** Parzen's log rho squared. It is negative, and nearer to zero for more normal data. */
midq_status midq_i16_distribution_normality(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_normality(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_normality(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_normality(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_normality(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_normality(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_normality(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_normality(const midq_f64_distribution *distribution, double *out);

#ifdef __cplusplus
}
#endif

#endif
