/* Arrays
 *
 * Exact quantiles, sorting and selection of data that fits in memory.
 * docs/methods/quantiles.md defines the methods.
 *
 * Sections:
 *   - First calls
 *   - Other forms of quantile
 *   - Selecting and sorting
 *   - Data that must not change
 *   - Quartiles and outliers
 *   - Probability loss
 *   - Rows, columns and channels
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         int32_t latencies[] = {12, 48, 15, 11, 230, 14};
 *         double median, p90;
 *         if (midq_i32_median(latencies, 6, &median) != MIDQ_OK) return 1;
 *         if (midq_i32_quantile(latencies, 6, 0.9, MIDQ_METHOD_LINEAR, &p90) != MIDQ_OK) return 1;
 *         printf("median %g, p90 %g\n", median, p90);
 *     }
 *     // Prints: median 14.5, p90 139
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_ARRAYS_H
#define MIDQ_ARRAYS_H

#include "basics.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls ===============================================================================================
 * A call that "reorders" its data promises no particular order. */

/** The middle value, or the mean of the middle two. Reorders `data`. */
midq_status midq_i16_median(int16_t *data, size_t len, double *out);
midq_status midq_u16_median(uint16_t *data, size_t len, double *out);
midq_status midq_i32_median(int32_t *data, size_t len, double *out);
midq_status midq_u32_median(uint32_t *data, size_t len, double *out);
midq_status midq_i64_median(int64_t *data, size_t len, double *out);
midq_status midq_u64_median(uint64_t *data, size_t len, double *out);
midq_status midq_f32_median(float *data, size_t len, double *out);
midq_status midq_f64_median(double *data, size_t len, double *out);

/** The quantile at `p`. Reorders `data`. */
midq_status midq_i16_quantile(int16_t *data, size_t len, double p, midq_method method, double *out);
midq_status midq_u16_quantile(uint16_t *data, size_t len, double p, midq_method method, double *out);
midq_status midq_i32_quantile(int32_t *data, size_t len, double p, midq_method method, double *out);
midq_status midq_u32_quantile(uint32_t *data, size_t len, double p, midq_method method, double *out);
midq_status midq_i64_quantile(int64_t *data, size_t len, double p, midq_method method, double *out);
midq_status midq_u64_quantile(uint64_t *data, size_t len, double p, midq_method method, double *out);
midq_status midq_f32_quantile(float *data, size_t len, double p, midq_method method, double *out);
midq_status midq_f64_quantile(double *data, size_t len, double p, midq_method method, double *out);

/** The quantiles at `count` probabilities, in any order, sharing the work. Reorders `data`. */
midq_status midq_i16_quantiles(int16_t *data, size_t len, const double *p, size_t count, midq_method method, double *out);
midq_status midq_u16_quantiles(uint16_t *data, size_t len, const double *p, size_t count, midq_method method, double *out);
midq_status midq_i32_quantiles(int32_t *data, size_t len, const double *p, size_t count, midq_method method, double *out);
midq_status midq_u32_quantiles(uint32_t *data, size_t len, const double *p, size_t count, midq_method method, double *out);
midq_status midq_i64_quantiles(int64_t *data, size_t len, const double *p, size_t count, midq_method method, double *out);
midq_status midq_u64_quantiles(uint64_t *data, size_t len, const double *p, size_t count, midq_method method, double *out);
midq_status midq_f32_quantiles(float *data, size_t len, const double *p, size_t count, midq_method method, double *out);
midq_status midq_f64_quantiles(double *data, size_t len, const double *p, size_t count, midq_method method, double *out);

/** Sorts `data` in ascending order. */
midq_status midq_i16_sort(int16_t *data, size_t len);
midq_status midq_u16_sort(uint16_t *data, size_t len);
midq_status midq_i32_sort(int32_t *data, size_t len);
midq_status midq_u32_sort(uint32_t *data, size_t len);
midq_status midq_i64_sort(int64_t *data, size_t len);
midq_status midq_u64_sort(uint64_t *data, size_t len);
midq_status midq_f32_sort(float *data, size_t len);
midq_status midq_f64_sort(double *data, size_t len);

/** Moves the NaNs to the end of `data`, keeping the rest in order, and reports how many there are.
 * Other calls can then take the first `len - dropped` values. */
midq_status midq_f32_drop_nan(float *data, size_t len, size_t *dropped);
midq_status midq_f64_drop_nan(double *data, size_t len, size_t *dropped);

/* ==== Other forms of quantile =================================================================================== */

/** The quantile as one of the values, by the left, right, HF1 or HF3 method. Reorders `data`. */
midq_status midq_i16_quantile_element(int16_t *data, size_t len, double p, midq_method method, int16_t *out);
midq_status midq_u16_quantile_element(uint16_t *data, size_t len, double p, midq_method method, uint16_t *out);
midq_status midq_i32_quantile_element(int32_t *data, size_t len, double p, midq_method method, int32_t *out);
midq_status midq_u32_quantile_element(uint32_t *data, size_t len, double p, midq_method method, uint32_t *out);
midq_status midq_i64_quantile_element(int64_t *data, size_t len, double p, midq_method method, int64_t *out);
midq_status midq_u64_quantile_element(uint64_t *data, size_t len, double p, midq_method method, uint64_t *out);
midq_status midq_f32_quantile_element(float *data, size_t len, double p, midq_method method, float *out);
midq_status midq_f64_quantile_element(double *data, size_t len, double p, midq_method method, double *out);

/** The quantile at an exact ratio. Reorders `data`. */
midq_status midq_i16_quantile_ratio(int16_t *data, size_t len, midq_ratio p, midq_method method, double *out);
midq_status midq_u16_quantile_ratio(uint16_t *data, size_t len, midq_ratio p, midq_method method, double *out);
midq_status midq_i32_quantile_ratio(int32_t *data, size_t len, midq_ratio p, midq_method method, double *out);
midq_status midq_u32_quantile_ratio(uint32_t *data, size_t len, midq_ratio p, midq_method method, double *out);
midq_status midq_i64_quantile_ratio(int64_t *data, size_t len, midq_ratio p, midq_method method, double *out);
midq_status midq_u64_quantile_ratio(uint64_t *data, size_t len, midq_ratio p, midq_method method, double *out);
midq_status midq_f32_quantile_ratio(float *data, size_t len, midq_ratio p, midq_method method, double *out);
midq_status midq_f64_quantile_ratio(double *data, size_t len, midq_ratio p, midq_method method, double *out);

/** The quantile in fixed point, with no floating-point code. Reorders `data`. */
midq_status midq_i16_quantile_fixed(int16_t *data, size_t len, midq_ratio p, midq_method method, midq_i16_fixed *out);
midq_status midq_u16_quantile_fixed(uint16_t *data, size_t len, midq_ratio p, midq_method method, midq_u16_fixed *out);
midq_status midq_i32_quantile_fixed(int32_t *data, size_t len, midq_ratio p, midq_method method, midq_i32_fixed *out);
midq_status midq_u32_quantile_fixed(uint32_t *data, size_t len, midq_ratio p, midq_method method, midq_u32_fixed *out);
midq_status midq_i64_quantile_fixed(int64_t *data, size_t len, midq_ratio p, midq_method method, midq_i64_fixed *out);
midq_status midq_u64_quantile_fixed(uint64_t *data, size_t len, midq_ratio p, midq_method method, midq_u64_fixed *out);

/** What NumPy takes in place of a linear interpolation: a `MIDQ_ROUNDING_` constant. */
typedef uint32_t midq_rounding;
#define MIDQ_ROUNDING_LOWER    UINT32_C(1)  /**< The lower value. */
#define MIDQ_ROUNDING_HIGHER   UINT32_C(2)  /**< The higher value. */
#define MIDQ_ROUNDING_NEAREST  UINT32_C(3)  /**< The nearer value; halfway, the one whose index from 0 is even. */
#define MIDQ_ROUNDING_MIDPOINT UINT32_C(4)  /**< The mean of the two. */

#ifdef MIDQ_HOSTED
/** The probability at which MIDQ_METHOD_HF2 gives a rounding's quantile at `p` of `count` values.
 * But for a midpoint, MIDQ_METHOD_LEFT gives it there too. */
midq_status midq_rounded_level(uint64_t count, double p, midq_rounding rounding, double *out);
#endif

/** Where the plotting-position family with `a` in [0, 1] puts the value at `index` (from 0) among
 * `count`: (index + 1 - a) / (count + 1 - 2a). */
midq_status midq_plotting_position(uint64_t count, uint64_t index, double a, double *out);

/* ==== Selecting and sorting ===================================================================================== */

/** The value that would stand at `index`, from 0, if `data` were sorted. Reorders `data`. */
midq_status midq_i16_select(int16_t *data, size_t len, size_t index, int16_t *out);
midq_status midq_u16_select(uint16_t *data, size_t len, size_t index, uint16_t *out);
midq_status midq_i32_select(int32_t *data, size_t len, size_t index, int32_t *out);
midq_status midq_u32_select(uint32_t *data, size_t len, size_t index, uint32_t *out);
midq_status midq_i64_select(int64_t *data, size_t len, size_t index, int64_t *out);
midq_status midq_u64_select(uint64_t *data, size_t len, size_t index, uint64_t *out);
midq_status midq_f32_select(float *data, size_t len, size_t index, float *out);
midq_status midq_f64_select(double *data, size_t len, size_t index, double *out);

/** Selects `count` indices, in any order, sharing the work. Reorders `data`. */
midq_status midq_i16_select_many(int16_t *data, size_t len, const size_t *indices, size_t count, int16_t *out);
midq_status midq_u16_select_many(uint16_t *data, size_t len, const size_t *indices, size_t count, uint16_t *out);
midq_status midq_i32_select_many(int32_t *data, size_t len, const size_t *indices, size_t count, int32_t *out);
midq_status midq_u32_select_many(uint32_t *data, size_t len, const size_t *indices, size_t count, uint32_t *out);
midq_status midq_i64_select_many(int64_t *data, size_t len, const size_t *indices, size_t count, int64_t *out);
midq_status midq_u64_select_many(uint64_t *data, size_t len, const size_t *indices, size_t count, uint64_t *out);
midq_status midq_f32_select_many(float *data, size_t len, const size_t *indices, size_t count, float *out);
midq_status midq_f64_select_many(double *data, size_t len, const size_t *indices, size_t count, double *out);

/** How many elements of scratch midq_T_sort_with_scratch can use. */
#define MIDQ_SORT_SCRATCH_LEN(len) ((size_t)(len) + 256)
size_t midq_sort_scratch_len(size_t len);

/** midq_T_sort, in about a quarter fewer instructions on a processor without vectors if
 * `scratch` holds MIDQ_SORT_SCRATCH_LEN(len) elements. With fewer, or outside 256 to 32,767 values,
 * it sorts in place. */
midq_status midq_i16_sort_with_scratch(int16_t *data, size_t len, int16_t *scratch, size_t scratch_len);
midq_status midq_u16_sort_with_scratch(uint16_t *data, size_t len, uint16_t *scratch, size_t scratch_len);

/* ==== Data that must not change ================================================================================= */

/** The least scratch, in elements, that a read-only call accepts for data longer than this. */
#define MIDQ_MIN_SCRATCH 32

/** Selects without writing to `data`. `scratch` holds at least MIDQ_MIN_SCRATCH or `len` elements;
 * with 4 len^(2/3) of them, one pass nearly always does. */
midq_status midq_i16_select_read_only(const int16_t *data, size_t len, size_t index, int16_t *scratch, size_t scratch_len, int16_t *out);
midq_status midq_u16_select_read_only(const uint16_t *data, size_t len, size_t index, uint16_t *scratch, size_t scratch_len, uint16_t *out);
midq_status midq_i32_select_read_only(const int32_t *data, size_t len, size_t index, int32_t *scratch, size_t scratch_len, int32_t *out);
midq_status midq_u32_select_read_only(const uint32_t *data, size_t len, size_t index, uint32_t *scratch, size_t scratch_len, uint32_t *out);
midq_status midq_i64_select_read_only(const int64_t *data, size_t len, size_t index, int64_t *scratch, size_t scratch_len, int64_t *out);
midq_status midq_u64_select_read_only(const uint64_t *data, size_t len, size_t index, uint64_t *scratch, size_t scratch_len, uint64_t *out);
midq_status midq_f32_select_read_only(const float *data, size_t len, size_t index, float *scratch, size_t scratch_len, float *out);
midq_status midq_f64_select_read_only(const double *data, size_t len, size_t index, double *scratch, size_t scratch_len, double *out);

/** The quantile at `p`, without writing to `data`. `scratch` is as for midq_T_select_read_only. */
midq_status midq_i16_quantile_read_only(const int16_t *data, size_t len, double p, midq_method method, int16_t *scratch, size_t scratch_len, double *out);
midq_status midq_u16_quantile_read_only(const uint16_t *data, size_t len, double p, midq_method method, uint16_t *scratch, size_t scratch_len, double *out);
midq_status midq_i32_quantile_read_only(const int32_t *data, size_t len, double p, midq_method method, int32_t *scratch, size_t scratch_len, double *out);
midq_status midq_u32_quantile_read_only(const uint32_t *data, size_t len, double p, midq_method method, uint32_t *scratch, size_t scratch_len, double *out);
midq_status midq_i64_quantile_read_only(const int64_t *data, size_t len, double p, midq_method method, int64_t *scratch, size_t scratch_len, double *out);
midq_status midq_u64_quantile_read_only(const uint64_t *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out);
midq_status midq_f32_quantile_read_only(const float *data, size_t len, double p, midq_method method, float *scratch, size_t scratch_len, double *out);
midq_status midq_f64_quantile_read_only(const double *data, size_t len, double p, midq_method method, double *scratch, size_t scratch_len, double *out);

/** The quantiles at `count` probabilities, in any order, without writing to `data`. `scratch` is
 * as for midq_T_select_read_only; with `len` elements of it, hosts share the work among them. */
midq_status midq_i16_quantiles_read_only(const int16_t *data, size_t len, const double *p, size_t count, midq_method method, int16_t *scratch, size_t scratch_len, double *out);
midq_status midq_u16_quantiles_read_only(const uint16_t *data, size_t len, const double *p, size_t count, midq_method method, uint16_t *scratch, size_t scratch_len, double *out);
midq_status midq_i32_quantiles_read_only(const int32_t *data, size_t len, const double *p, size_t count, midq_method method, int32_t *scratch, size_t scratch_len, double *out);
midq_status midq_u32_quantiles_read_only(const uint32_t *data, size_t len, const double *p, size_t count, midq_method method, uint32_t *scratch, size_t scratch_len, double *out);
midq_status midq_i64_quantiles_read_only(const int64_t *data, size_t len, const double *p, size_t count, midq_method method, int64_t *scratch, size_t scratch_len, double *out);
midq_status midq_u64_quantiles_read_only(const uint64_t *data, size_t len, const double *p, size_t count, midq_method method, uint64_t *scratch, size_t scratch_len, double *out);
midq_status midq_f32_quantiles_read_only(const float *data, size_t len, const double *p, size_t count, midq_method method, float *scratch, size_t scratch_len, double *out);
midq_status midq_f64_quantiles_read_only(const double *data, size_t len, const double *p, size_t count, midq_method method, double *scratch, size_t scratch_len, double *out);

/** The quantile in fixed point, without writing to `data`. `scratch` is as for
 * midq_T_select_read_only. */
midq_status midq_i16_quantile_fixed_read_only(const int16_t *data, size_t len, midq_ratio p, midq_method method, int16_t *scratch, size_t scratch_len, midq_i16_fixed *out);
midq_status midq_u16_quantile_fixed_read_only(const uint16_t *data, size_t len, midq_ratio p, midq_method method, uint16_t *scratch, size_t scratch_len, midq_u16_fixed *out);
midq_status midq_i32_quantile_fixed_read_only(const int32_t *data, size_t len, midq_ratio p, midq_method method, int32_t *scratch, size_t scratch_len, midq_i32_fixed *out);
midq_status midq_u32_quantile_fixed_read_only(const uint32_t *data, size_t len, midq_ratio p, midq_method method, uint32_t *scratch, size_t scratch_len, midq_u32_fixed *out);
midq_status midq_i64_quantile_fixed_read_only(const int64_t *data, size_t len, midq_ratio p, midq_method method, int64_t *scratch, size_t scratch_len, midq_i64_fixed *out);
midq_status midq_u64_quantile_fixed_read_only(const uint64_t *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, midq_u64_fixed *out);

/* ==== Quartiles and outliers ==================================================================================== */

/** How far a tail reaches: a `MIDQ_TAIL_` constant. */
typedef uint32_t midq_tail;
#define MIDQ_TAIL_UNDEFINED UINT32_C(0)  /**< The scale is zero, so there is no shape. */
#define MIDQ_TAIL_SHORT     UINT32_C(1)  /**< A score below 1/2 in size, as for a uniform law. */
#define MIDQ_TAIL_MEDIUM    UINT32_C(2)  /**< From 1/2 to 1, as for a normal law. */
#define MIDQ_TAIL_LONG      UINT32_C(3)  /**< Above 1, as for a Cauchy law. */

/** Parzen's quartile summary, from mid-quantiles. A value's score is (value - mid_quartile) / iqr2. */
typedef struct midq_quartiles {
    /// The lower quartile.
    double q1;
    /// The mid-median.
    double q2;
    /// The upper quartile.
    double q3;
    /// The location, (q1 + q3) / 2.
    double mid_quartile;
    /// The scale, 2 (q3 - q1).
    double iqr2;
    /// Tukey's lower fence, mid_quartile - iqr2.
    double lower_fence;
    /// Tukey's upper fence, mid_quartile + iqr2.
    double upper_fence;
    /// The median's score: negative when the right side is the longer. 0 without a shape.
    double skewness;
    /// The score of the 5% quantile. 0 without a shape.
    double left_score;
    /// The score of the 95% quantile. 0 without a shape.
    double right_score;
    /// The class of left_score.
    midq_tail left_tail;
    /// The class of right_score.
    midq_tail right_tail;
    /// False if all the values are tied.
    bool has_shape;
    /// False if the quantiles are a summary's estimates.
    bool is_exact;
} midq_quartiles;

/** The quartile summary. Reorders `data`. */
midq_status midq_i16_quartiles(int16_t *data, size_t len, midq_quartiles *out);
midq_status midq_u16_quartiles(uint16_t *data, size_t len, midq_quartiles *out);
midq_status midq_i32_quartiles(int32_t *data, size_t len, midq_quartiles *out);
midq_status midq_u32_quartiles(uint32_t *data, size_t len, midq_quartiles *out);
midq_status midq_i64_quartiles(int64_t *data, size_t len, midq_quartiles *out);
midq_status midq_u64_quartiles(uint64_t *data, size_t len, midq_quartiles *out);
midq_status midq_f32_quartiles(float *data, size_t len, midq_quartiles *out);
midq_status midq_f64_quartiles(double *data, size_t len, midq_quartiles *out);

/** A value on the quantile/quartile scale, where the quartiles are at 1/4 and the fences at 1. */
midq_status midq_quartiles_score(const midq_quartiles *quartiles, double value, double *out);

/** Whether a value lies strictly beyond a fence. */
midq_status midq_quartiles_is_outlier(const midq_quartiles *quartiles, double value, bool *out);

/** "short", "medium", "long" or "undefined", in static storage. */
const char *midq_tail_name(midq_tail tail);

/* ==== Probability loss ========================================================================================== */

/** Probability loss: the share of `data` strictly between `a` and `b`, in either order. */
midq_status midq_i16_loss(const int16_t *data, size_t len, int16_t a, int16_t b, double *out);
midq_status midq_u16_loss(const uint16_t *data, size_t len, uint16_t a, uint16_t b, double *out);
midq_status midq_i32_loss(const int32_t *data, size_t len, int32_t a, int32_t b, double *out);
midq_status midq_u32_loss(const uint32_t *data, size_t len, uint32_t a, uint32_t b, double *out);
midq_status midq_i64_loss(const int64_t *data, size_t len, int64_t a, int64_t b, double *out);
midq_status midq_u64_loss(const uint64_t *data, size_t len, uint64_t a, uint64_t b, double *out);
midq_status midq_f32_loss(const float *data, size_t len, float a, float b, double *out);
midq_status midq_f64_loss(const double *data, size_t len, double a, double b, double *out);

/** The share of rows strictly between corners `a` and `b` in every coordinate. `data` holds `len`
 * values, row after row; a row and a corner each have `columns` values. */
midq_status midq_i16_box_loss(const int16_t *data, size_t len, const int16_t *a, const int16_t *b, size_t columns, double *out);
midq_status midq_u16_box_loss(const uint16_t *data, size_t len, const uint16_t *a, const uint16_t *b, size_t columns, double *out);
midq_status midq_i32_box_loss(const int32_t *data, size_t len, const int32_t *a, const int32_t *b, size_t columns, double *out);
midq_status midq_u32_box_loss(const uint32_t *data, size_t len, const uint32_t *a, const uint32_t *b, size_t columns, double *out);
midq_status midq_i64_box_loss(const int64_t *data, size_t len, const int64_t *a, const int64_t *b, size_t columns, double *out);
midq_status midq_u64_box_loss(const uint64_t *data, size_t len, const uint64_t *a, const uint64_t *b, size_t columns, double *out);
midq_status midq_f32_box_loss(const float *data, size_t len, const float *a, const float *b, size_t columns, double *out);
midq_status midq_f64_box_loss(const double *data, size_t len, const double *a, const double *b, size_t columns, double *out);

/* ==== Rows, columns and channels ================================================================================ */

#ifdef MIDQ_HOSTED
/** One dimension of an array: `len` places that are `stride` elements apart. */
typedef struct midq_axis {
    size_t len;
    size_t stride;
} midq_axis;

/** How an array divides into lanes, such as its rows, columns or channels. Fill it in yourself.
 * Three interleaved channels of 100 frames have the axes {3, 1} and {100, 3}, of which one is kept. */
typedef struct midq_lanes {
    /// One or more: the kept axes, and then the reduced ones, best with their least stride last.
    const midq_axis *axes;
    /// There is a lane for each place on this many axes, of which the last runs fastest.
    size_t kept;
    /// A lane holds the values along this many axes.
    size_t reduced;
    /// If not 0, NaNs are left out. A lane of nothing else is MIDQ_ERROR_EMPTY.
    uint32_t skip_nan;
} midq_lanes;

/** The scratch, in elements, with which the quantiles at `count` probabilities are fastest. One
 * lane's length always suffices. */
midq_status midq_i16_lanes_scratch_len(const int16_t *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);
midq_status midq_u16_lanes_scratch_len(const uint16_t *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);
midq_status midq_i32_lanes_scratch_len(const int32_t *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);
midq_status midq_u32_lanes_scratch_len(const uint32_t *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);
midq_status midq_i64_lanes_scratch_len(const int64_t *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);
midq_status midq_u64_lanes_scratch_len(const uint64_t *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);
midq_status midq_f32_lanes_scratch_len(const float *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);
midq_status midq_f64_lanes_scratch_len(const double *data, size_t len, const midq_lanes *lanes, size_t count, size_t *out);

/** Writes the quantiles at `count` probabilities for one lane after another, and only reads `data`.
 * If a lane's values cause an error, the answers of other lanes may already have been written. */
midq_status midq_i16_lanes_quantiles(const int16_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, int16_t *scratch, size_t scratch_len, double *out);
midq_status midq_u16_lanes_quantiles(const uint16_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, uint16_t *scratch, size_t scratch_len, double *out);
midq_status midq_i32_lanes_quantiles(const int32_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, int32_t *scratch, size_t scratch_len, double *out);
midq_status midq_u32_lanes_quantiles(const uint32_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, uint32_t *scratch, size_t scratch_len, double *out);
midq_status midq_i64_lanes_quantiles(const int64_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, int64_t *scratch, size_t scratch_len, double *out);
midq_status midq_u64_lanes_quantiles(const uint64_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, uint64_t *scratch, size_t scratch_len, double *out);
midq_status midq_f32_lanes_quantiles(const float *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, float *scratch, size_t scratch_len, double *out);
midq_status midq_f64_lanes_quantiles(const double *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, double *scratch, size_t scratch_len, double *out);

/** As midq_T_lanes_quantiles, with each answer one of the values, by the left, right, HF1 or HF3
 * method. */
midq_status midq_i16_lanes_quantile_elements(const int16_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, int16_t *scratch, size_t scratch_len, int16_t *out);
midq_status midq_u16_lanes_quantile_elements(const uint16_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, uint16_t *scratch, size_t scratch_len, uint16_t *out);
midq_status midq_i32_lanes_quantile_elements(const int32_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, int32_t *scratch, size_t scratch_len, int32_t *out);
midq_status midq_u32_lanes_quantile_elements(const uint32_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, uint32_t *scratch, size_t scratch_len, uint32_t *out);
midq_status midq_i64_lanes_quantile_elements(const int64_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, int64_t *scratch, size_t scratch_len, int64_t *out);
midq_status midq_u64_lanes_quantile_elements(const uint64_t *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, uint64_t *scratch, size_t scratch_len, uint64_t *out);
midq_status midq_f32_lanes_quantile_elements(const float *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, float *scratch, size_t scratch_len, float *out);
midq_status midq_f64_lanes_quantile_elements(const double *data, size_t len, const midq_lanes *lanes, const double *p, size_t count, midq_method method, double *scratch, size_t scratch_len, double *out);
#endif

#ifdef __cplusplus
}
#endif

#endif
