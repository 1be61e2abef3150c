/* Dependence
 *
 * How the quantiles of one column change with another.
 * The guide is docs/comparison.md.
 *
 * Sections:
 *   - First calls
 *   - Correlations and densities
 *   - A fit with settings
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         const int32_t gear[] = {1, 2, 1, 2, 1, 2}, noise[] = {61, 70, 64, 75, 60, 72};
 *         int32_t scratch[6];
 *         for (int given = 1; given <= 2; given++) {
 *             double median;
 *             midq_status status =
 *                 midq_i32_conditional_quantile(gear, noise, 6, given, 0.5, MIDQ_METHOD_LINEAR, scratch, 6, &median);
 *             if (status != MIDQ_OK) return 1;
 *             printf("gear %d: %g dB\n", given, median);
 *         }
 *     }
 *     // Prints: gear 1: 61 dB
 *     // Prints: gear 2: 72 dB
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_DEPENDENCE_H
#define MIDQ_DEPENDENCE_H

#include "basics.h"
#include "comparison.h"
#include "distributions.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls ===============================================================================================
 * Where x has few values, midq_T_conditional_quantile is enough. Otherwise score both columns, fit, and ask. */

/** The quantile of `y` among the rows where `x` equals `given`. `scratch` needs room for those rows. */
midq_status midq_i16_conditional_quantile(const int16_t *x, const int16_t *y, size_t len, int16_t given, double p, midq_method method, int16_t *scratch, size_t scratch_len, double *out);
midq_status midq_u16_conditional_quantile(const uint16_t *x, const uint16_t *y, size_t len, uint16_t given, double p, midq_method method, uint16_t *scratch, size_t scratch_len, double *out);
midq_status midq_i32_conditional_quantile(const int32_t *x, const int32_t *y, size_t len, int32_t given, double p, midq_method method, int32_t *scratch, size_t scratch_len, double *out);
midq_status midq_u32_conditional_quantile(const uint32_t *x, const uint32_t *y, size_t len, uint32_t given, double p, midq_method method, uint32_t *scratch, size_t scratch_len, double *out);
midq_status midq_i64_conditional_quantile(const int64_t *x, const int64_t *y, size_t len, int64_t given, double p, midq_method method, int64_t *scratch, size_t scratch_len, double *out);
midq_status midq_u64_conditional_quantile(const uint64_t *x, const uint64_t *y, size_t len, uint64_t given, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out);
midq_status midq_f32_conditional_quantile(const float *x, const float *y, size_t len, float given, double p, midq_method method, float *scratch, size_t scratch_len, double *out);
midq_status midq_f64_conditional_quantile(const double *x, const double *y, size_t len, double given, double p, midq_method method, double *scratch, size_t scratch_len, double *out);

/** The highest order of a score. */
#define MIDQ_MAX_ORDER 16

/** A column's mid-ranks and the polynomials in them that are orthonormal under the sample, made by
 * midq_T_scores. It points to its storage, which must stay as it is. */
typedef struct midq_scores {
    /// How many scores there are, which is less than the number of distinct values.
    size_t order;
    /// Each row's (average rank - 1/2) / n.
    const double *mid_ranks;
    /// The number of rows.
    size_t len;
    /// Private.
    uint32_t tag;
    /// Private.
    double recurrence[MIDQ_MAX_ORDER][3];
} midq_scores;

/** The storage that midq_T_scores needs for this many rows. */
#define MIDQ_SCORES_BYTES(len) ((size_t)(len) * 8)
size_t midq_scores_bytes(size_t len);

/** Ranks `data` into `storage` of MIDQ_SCORES_BYTES(len), and builds its scores up to `order`, or as
 * far as they exist. `scratch` needs `len` places. If nearly all rows share a few values, rounding
 * destroys the higher scores: that is MIDQ_ERROR_NO_CONVERGENCE, and a lower order will succeed. */
midq_status midq_i16_scores(const int16_t *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);
midq_status midq_u16_scores(const uint16_t *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);
midq_status midq_i32_scores(const int32_t *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);
midq_status midq_u32_scores(const uint32_t *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);
midq_status midq_i64_scores(const int64_t *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);
midq_status midq_u64_scores(const uint64_t *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);
midq_status midq_f32_scores(const float *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);
midq_status midq_f64_scores(const double *data, size_t len, size_t order, uint64_t *scratch, size_t scratch_len, void *storage, size_t bytes, midq_scores *out);

/** How the distribution of y changes with x, made by midq_dependence_fit_smooth or
 * midq_dependence_fit. It points to its storage, which must stay as it is. It can be copied. Its
 * fields are private. */
typedef struct midq_dependence {
    size_t order;
    const double *classes;
    size_t len;
    uint32_t tag;
    double recurrence[MIDQ_MAX_ORDER][3];
} midq_dependence;

/** The storage that midq_dependence_fit_smooth needs. */
#define MIDQ_SMOOTH_DEPENDENCE_BYTES 58368
size_t midq_smooth_dependence_bytes(void);

/** Fits how y changes with x, with no settings: the data decides how far the fit bends. The scores
 * may be of order 0. `storage` is of MIDQ_SMOOTH_DEPENDENCE_BYTES. */
midq_status midq_dependence_fit_smooth(const midq_scores *x, const midq_scores *y, void *storage, size_t bytes, midq_dependence *out);

/** The left quantile at `p` > 0 of y where x has this mid-rank. `y` is all of the column. */
midq_status midq_i16_dependence_quantile(const midq_dependence *dependence, const midq_i16_distribution *y, double x_mid_rank, double p, int16_t *out);
midq_status midq_u16_dependence_quantile(const midq_dependence *dependence, const midq_u16_distribution *y, double x_mid_rank, double p, uint16_t *out);
midq_status midq_i32_dependence_quantile(const midq_dependence *dependence, const midq_i32_distribution *y, double x_mid_rank, double p, int32_t *out);
midq_status midq_u32_dependence_quantile(const midq_dependence *dependence, const midq_u32_distribution *y, double x_mid_rank, double p, uint32_t *out);
midq_status midq_i64_dependence_quantile(const midq_dependence *dependence, const midq_i64_distribution *y, double x_mid_rank, double p, int64_t *out);
midq_status midq_u64_dependence_quantile(const midq_dependence *dependence, const midq_u64_distribution *y, double x_mid_rank, double p, uint64_t *out);
midq_status midq_f32_dependence_quantile(const midq_dependence *dependence, const midq_f32_distribution *y, double x_mid_rank, double p, float *out);
midq_status midq_f64_dependence_quantile(const midq_dependence *dependence, const midq_f64_distribution *y, double x_mid_rank, double p, double *out);

/* ==== Correlations and densities ================================================================================ */

/** Writes the scores at a mid-rank. `count` is `scores->order`. */
midq_status midq_scores_at(const midq_scores *scores, double mid_rank, double *out, size_t count);

/** Writes the correlation of each score of `y` (a row) with each score of `x` (a column). The first
 * is Spearman's. `count` is `y->order * x->order`. */
midq_status midq_scores_correlations(const midq_scores *x, const midq_scores *y, double *out, size_t count);

/** The dependence (copula) density at two mid-ranks, as the series in the `len` correlations. Cut
 * short, the series can be negative. */
midq_status midq_scores_series_density(const midq_scores *x, const midq_scores *y, const double *correlations, size_t len, double x_mid_rank, double y_mid_rank, double *out);

/** Compares y, where x has this mid-rank, with all of y. */
midq_status midq_dependence_compare(const midq_dependence *dependence, double x_mid_rank, midq_comparison what, double u, double *out);

/* ==== A fit with settings ======================================================================================= */

/** The most classes of a dependence density. */
#define MIDQ_MAX_CLASSES 1024

/** The storage that midq_dependence_fit needs, for this many classes and scores of x. */
#define MIDQ_DEPENDENCE_BYTES(classes, order) (((size_t)(classes) * ((order) + 2) + ((order) + 1) * ((order) + 3)) * 8)
size_t midq_dependence_bytes(size_t classes, size_t order);

/** Cuts the rows into classes by the mid-rank of `y`, and regresses membership of each on the
 * scores of `x`. `storage` is of MIDQ_DEPENDENCE_BYTES(classes, x->order). */
midq_status midq_dependence_fit(const midq_scores *x, const midq_scores *y, size_t classes, void *storage, size_t bytes, midq_dependence *out);

#ifdef __cplusplus
}
#endif

#endif
