/* Robust statistics
 *
 * Spike filters, and a spread and means that outliers cannot move far.
 * The guide is docs/robust.md.
 *
 * Sections:
 *   - First calls
 *   - Of a window or a distribution
 *   - In fixed point
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     static MIDQ_STORAGE(storage, MIDQ_I16_WINDOW_BYTES(5));
 *
 *     int main(void) {
 *         int16_t readings[] = {20, 22, 21, 23, 950, 22};
 *         const midq_ratio threshold = {3, 1};
 *         midq_i16_window *window;
 *         size_t replaced;
 *         if (midq_i16_window_init(storage, sizeof storage, 5, &window) != MIDQ_OK) return 1;
 *         if (midq_i16_window_filter_hampel(window, readings, 6, threshold, 0, &replaced) != MIDQ_OK) return 1;
 *         printf("%zu spike, now %d\n", replaced, readings[4]);
 *     }
 *     // Prints: 1 spike, now 22
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_ROBUST_H
#define MIDQ_ROBUST_H

#include "basics.h"
#include "distributions.h"
#include "prelude.h"
#include "window.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** What a Hampel filter makes of one reading. */
typedef struct midq_i16_filtered {
    /// The reading, or the median in its place.
    int16_t value;
    /// Whether the value differs from the reading.
    bool is_replaced;
} midq_i16_filtered;
typedef struct midq_u16_filtered { uint16_t value; bool is_replaced; } midq_u16_filtered;
typedef struct midq_i32_filtered { int32_t value; bool is_replaced; } midq_i32_filtered;
typedef struct midq_u32_filtered { uint32_t value; bool is_replaced; } midq_u32_filtered;
typedef struct midq_i64_filtered { int64_t value; bool is_replaced; } midq_i64_filtered;
typedef struct midq_u64_filtered { uint64_t value; bool is_replaced; } midq_u64_filtered;
typedef struct midq_f32_filtered { float value; bool is_replaced; } midq_f32_filtered;
typedef struct midq_f64_filtered { double value; bool is_replaced; } midq_f64_filtered;

/** One step of a Hampel filter. It pushes the reading, and gives the median in its place if the two
 * differ by more than threshold * 1.4826 * midq_T_window_mad, and by more than `least_deviation`.
 * The threshold is usually {3, 1}, and each of its terms is at most 65535.
 *
 * A median of integers is rounded down, with no floating-point code. A NaN passes through. A
 * microcontroller allows widths up to 4096. `out` must lie outside the window: that is not checked. */
midq_status midq_i16_window_push_hampel(midq_i16_window *window, int16_t value, midq_ratio threshold, int16_t least_deviation, midq_i16_filtered *out);
midq_status midq_u16_window_push_hampel(midq_u16_window *window, uint16_t value, midq_ratio threshold, uint16_t least_deviation, midq_u16_filtered *out);
midq_status midq_i32_window_push_hampel(midq_i32_window *window, int32_t value, midq_ratio threshold, int32_t least_deviation, midq_i32_filtered *out);
midq_status midq_u32_window_push_hampel(midq_u32_window *window, uint32_t value, midq_ratio threshold, uint32_t least_deviation, midq_u32_filtered *out);
midq_status midq_i64_window_push_hampel(midq_i64_window *window, int64_t value, midq_ratio threshold, int64_t least_deviation, midq_i64_filtered *out);
midq_status midq_u64_window_push_hampel(midq_u64_window *window, uint64_t value, midq_ratio threshold, uint64_t least_deviation, midq_u64_filtered *out);
midq_status midq_f32_window_push_hampel(midq_f32_window *window, float value, midq_ratio threshold, float least_deviation, midq_f32_filtered *out);
midq_status midq_f64_window_push_hampel(midq_f64_window *window, double value, midq_ratio threshold, double least_deviation, midq_f64_filtered *out);

/** midq_T_window_push_hampel for each of `len` readings, in place. `replaced` is how many changed. */
midq_status midq_i16_window_filter_hampel(midq_i16_window *window, int16_t *data, size_t len, midq_ratio threshold, int16_t least_deviation, size_t *replaced);
midq_status midq_u16_window_filter_hampel(midq_u16_window *window, uint16_t *data, size_t len, midq_ratio threshold, uint16_t least_deviation, size_t *replaced);
midq_status midq_i32_window_filter_hampel(midq_i32_window *window, int32_t *data, size_t len, midq_ratio threshold, int32_t least_deviation, size_t *replaced);
midq_status midq_u32_window_filter_hampel(midq_u32_window *window, uint32_t *data, size_t len, midq_ratio threshold, uint32_t least_deviation, size_t *replaced);
midq_status midq_i64_window_filter_hampel(midq_i64_window *window, int64_t *data, size_t len, midq_ratio threshold, int64_t least_deviation, size_t *replaced);
midq_status midq_u64_window_filter_hampel(midq_u64_window *window, uint64_t *data, size_t len, midq_ratio threshold, uint64_t least_deviation, size_t *replaced);
midq_status midq_f32_window_filter_hampel(midq_f32_window *window, float *data, size_t len, midq_ratio threshold, float least_deviation, size_t *replaced);
midq_status midq_f64_window_filter_hampel(midq_f64_window *window, double *data, size_t len, midq_ratio threshold, double least_deviation, size_t *replaced);

/** The median absolute deviation from the median, which must be finite. For normal data, 1.4826
 * times this estimates the standard deviation. Sorts `data`. */
midq_status midq_i16_mad(int16_t *data, size_t len, double *out);
midq_status midq_u16_mad(uint16_t *data, size_t len, double *out);
midq_status midq_i32_mad(int32_t *data, size_t len, double *out);
midq_status midq_u32_mad(uint32_t *data, size_t len, double *out);
midq_status midq_i64_mad(int64_t *data, size_t len, double *out);
midq_status midq_u64_mad(uint64_t *data, size_t len, double *out);
midq_status midq_f32_mad(float *data, size_t len, double *out);
midq_status midq_f64_mad(double *data, size_t len, double *out);

/** The mean without the floor(p * len) least values and as many of the greatest. `p` is from 0, which
 * gives the mean, to 1/2, which gives the median. Sorts `data`. */
midq_status midq_i16_trimmed_mean(int16_t *data, size_t len, double p, double *out);
midq_status midq_u16_trimmed_mean(uint16_t *data, size_t len, double p, double *out);
midq_status midq_i32_trimmed_mean(int32_t *data, size_t len, double p, double *out);
midq_status midq_u32_trimmed_mean(uint32_t *data, size_t len, double p, double *out);
midq_status midq_i64_trimmed_mean(int64_t *data, size_t len, double p, double *out);
midq_status midq_u64_trimmed_mean(uint64_t *data, size_t len, double p, double *out);
midq_status midq_f32_trimmed_mean(float *data, size_t len, double p, double *out);
midq_status midq_f64_trimmed_mean(double *data, size_t len, double p, double *out);

/** As midq_T_trimmed_mean, but each value that it would drop counts as the nearest one that it keeps. */
midq_status midq_i16_winsorised_mean(int16_t *data, size_t len, double p, double *out);
midq_status midq_u16_winsorised_mean(uint16_t *data, size_t len, double p, double *out);
midq_status midq_i32_winsorised_mean(int32_t *data, size_t len, double p, double *out);
midq_status midq_u32_winsorised_mean(uint32_t *data, size_t len, double p, double *out);
midq_status midq_i64_winsorised_mean(int64_t *data, size_t len, double p, double *out);
midq_status midq_u64_winsorised_mean(uint64_t *data, size_t len, double p, double *out);
midq_status midq_f32_winsorised_mean(float *data, size_t len, double p, double *out);
midq_status midq_f64_winsorised_mean(double *data, size_t len, double p, double *out);

/* ==== Of a window or a distribution ============================================================================= */

/** midq_T_mad of a window's readings. */
midq_status midq_i16_window_mad(const midq_i16_window *window, double *out);
midq_status midq_u16_window_mad(const midq_u16_window *window, double *out);
midq_status midq_i32_window_mad(const midq_i32_window *window, double *out);
midq_status midq_u32_window_mad(const midq_u32_window *window, double *out);
midq_status midq_i64_window_mad(const midq_i64_window *window, double *out);
midq_status midq_u64_window_mad(const midq_u64_window *window, double *out);
midq_status midq_f32_window_mad(const midq_f32_window *window, double *out);
midq_status midq_f64_window_mad(const midq_f64_window *window, double *out);

/** midq_T_trimmed_mean of a window's readings. */
midq_status midq_i16_window_trimmed_mean(const midq_i16_window *window, double p, double *out);
midq_status midq_u16_window_trimmed_mean(const midq_u16_window *window, double p, double *out);
midq_status midq_i32_window_trimmed_mean(const midq_i32_window *window, double p, double *out);
midq_status midq_u32_window_trimmed_mean(const midq_u32_window *window, double p, double *out);
midq_status midq_i64_window_trimmed_mean(const midq_i64_window *window, double p, double *out);
midq_status midq_u64_window_trimmed_mean(const midq_u64_window *window, double p, double *out);
midq_status midq_f32_window_trimmed_mean(const midq_f32_window *window, double p, double *out);
midq_status midq_f64_window_trimmed_mean(const midq_f64_window *window, double p, double *out);

/** midq_T_winsorised_mean of a window's readings. */
midq_status midq_i16_window_winsorised_mean(const midq_i16_window *window, double p, double *out);
midq_status midq_u16_window_winsorised_mean(const midq_u16_window *window, double p, double *out);
midq_status midq_i32_window_winsorised_mean(const midq_i32_window *window, double p, double *out);
midq_status midq_u32_window_winsorised_mean(const midq_u32_window *window, double p, double *out);
midq_status midq_i64_window_winsorised_mean(const midq_i64_window *window, double p, double *out);
midq_status midq_u64_window_winsorised_mean(const midq_u64_window *window, double p, double *out);
midq_status midq_f32_window_winsorised_mean(const midq_f32_window *window, double p, double *out);
midq_status midq_f64_window_winsorised_mean(const midq_f64_window *window, double p, double *out);

/** midq_T_mad of counted data. */
midq_status midq_i16_distribution_mad(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_mad(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_mad(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_mad(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_mad(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_mad(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_mad(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_mad(const midq_f64_distribution *distribution, double *out);

/** midq_T_trimmed_mean of counted data. */
midq_status midq_i16_distribution_trimmed_mean(const midq_i16_distribution *distribution, double p, double *out);
midq_status midq_u16_distribution_trimmed_mean(const midq_u16_distribution *distribution, double p, double *out);
midq_status midq_i32_distribution_trimmed_mean(const midq_i32_distribution *distribution, double p, double *out);
midq_status midq_u32_distribution_trimmed_mean(const midq_u32_distribution *distribution, double p, double *out);
midq_status midq_i64_distribution_trimmed_mean(const midq_i64_distribution *distribution, double p, double *out);
midq_status midq_u64_distribution_trimmed_mean(const midq_u64_distribution *distribution, double p, double *out);
midq_status midq_f32_distribution_trimmed_mean(const midq_f32_distribution *distribution, double p, double *out);
midq_status midq_f64_distribution_trimmed_mean(const midq_f64_distribution *distribution, double p, double *out);

/** midq_T_winsorised_mean of counted data. */
midq_status midq_i16_distribution_winsorised_mean(const midq_i16_distribution *distribution, double p, double *out);
midq_status midq_u16_distribution_winsorised_mean(const midq_u16_distribution *distribution, double p, double *out);
midq_status midq_i32_distribution_winsorised_mean(const midq_i32_distribution *distribution, double p, double *out);
midq_status midq_u32_distribution_winsorised_mean(const midq_u32_distribution *distribution, double p, double *out);
midq_status midq_i64_distribution_winsorised_mean(const midq_i64_distribution *distribution, double p, double *out);
midq_status midq_u64_distribution_winsorised_mean(const midq_u64_distribution *distribution, double p, double *out);
midq_status midq_f32_distribution_winsorised_mean(const midq_f32_distribution *distribution, double p, double *out);
midq_status midq_f64_distribution_winsorised_mean(const midq_f64_distribution *distribution, double p, double *out);

/* ==== In fixed point ============================================================================================ */

/** midq_T_mad in fixed point, with no floating-point code. */
midq_status midq_i16_mad_fixed(int16_t *data, size_t len, midq_i16_fixed *out);
midq_status midq_u16_mad_fixed(uint16_t *data, size_t len, midq_u16_fixed *out);
midq_status midq_i32_mad_fixed(int32_t *data, size_t len, midq_i32_fixed *out);
midq_status midq_u32_mad_fixed(uint32_t *data, size_t len, midq_u32_fixed *out);
midq_status midq_i64_mad_fixed(int64_t *data, size_t len, midq_i64_fixed *out);
midq_status midq_u64_mad_fixed(uint64_t *data, size_t len, midq_u64_fixed *out);

/** midq_T_distribution_mad in fixed point, with no floating-point code. */
midq_status midq_i16_distribution_mad_fixed(const midq_i16_distribution *distribution, midq_i16_fixed *out);
midq_status midq_u16_distribution_mad_fixed(const midq_u16_distribution *distribution, midq_u16_fixed *out);
midq_status midq_i32_distribution_mad_fixed(const midq_i32_distribution *distribution, midq_i32_fixed *out);
midq_status midq_u32_distribution_mad_fixed(const midq_u32_distribution *distribution, midq_u32_fixed *out);
midq_status midq_i64_distribution_mad_fixed(const midq_i64_distribution *distribution, midq_i64_fixed *out);
midq_status midq_u64_distribution_mad_fixed(const midq_u64_distribution *distribution, midq_u64_fixed *out);

/** midq_T_window_mad in fixed point, with no floating-point code. */
midq_status midq_i16_window_mad_fixed(const midq_i16_window *window, midq_i16_fixed *out);
midq_status midq_u16_window_mad_fixed(const midq_u16_window *window, midq_u16_fixed *out);
midq_status midq_i32_window_mad_fixed(const midq_i32_window *window, midq_i32_fixed *out);
midq_status midq_u32_window_mad_fixed(const midq_u32_window *window, midq_u32_fixed *out);
midq_status midq_i64_window_mad_fixed(const midq_i64_window *window, midq_i64_fixed *out);
midq_status midq_u64_window_mad_fixed(const midq_u64_window *window, midq_u64_fixed *out);

/** midq_T_trimmed_mean in fixed point, with no floating-point code. */
midq_status midq_i16_trimmed_mean_fixed(int16_t *data, size_t len, midq_ratio p, midq_i16_fixed *out);
midq_status midq_u16_trimmed_mean_fixed(uint16_t *data, size_t len, midq_ratio p, midq_u16_fixed *out);
midq_status midq_i32_trimmed_mean_fixed(int32_t *data, size_t len, midq_ratio p, midq_i32_fixed *out);
midq_status midq_u32_trimmed_mean_fixed(uint32_t *data, size_t len, midq_ratio p, midq_u32_fixed *out);
midq_status midq_i64_trimmed_mean_fixed(int64_t *data, size_t len, midq_ratio p, midq_i64_fixed *out);
midq_status midq_u64_trimmed_mean_fixed(uint64_t *data, size_t len, midq_ratio p, midq_u64_fixed *out);

/** midq_T_distribution_trimmed_mean in fixed point, with no floating-point code. */
midq_status midq_i16_distribution_trimmed_mean_fixed(const midq_i16_distribution *distribution, midq_ratio p, midq_i16_fixed *out);
midq_status midq_u16_distribution_trimmed_mean_fixed(const midq_u16_distribution *distribution, midq_ratio p, midq_u16_fixed *out);
midq_status midq_i32_distribution_trimmed_mean_fixed(const midq_i32_distribution *distribution, midq_ratio p, midq_i32_fixed *out);
midq_status midq_u32_distribution_trimmed_mean_fixed(const midq_u32_distribution *distribution, midq_ratio p, midq_u32_fixed *out);
midq_status midq_i64_distribution_trimmed_mean_fixed(const midq_i64_distribution *distribution, midq_ratio p, midq_i64_fixed *out);
midq_status midq_u64_distribution_trimmed_mean_fixed(const midq_u64_distribution *distribution, midq_ratio p, midq_u64_fixed *out);

/** midq_T_window_trimmed_mean in fixed point, with no floating-point code. */
midq_status midq_i16_window_trimmed_mean_fixed(const midq_i16_window *window, midq_ratio p, midq_i16_fixed *out);
midq_status midq_u16_window_trimmed_mean_fixed(const midq_u16_window *window, midq_ratio p, midq_u16_fixed *out);
midq_status midq_i32_window_trimmed_mean_fixed(const midq_i32_window *window, midq_ratio p, midq_i32_fixed *out);
midq_status midq_u32_window_trimmed_mean_fixed(const midq_u32_window *window, midq_ratio p, midq_u32_fixed *out);
midq_status midq_i64_window_trimmed_mean_fixed(const midq_i64_window *window, midq_ratio p, midq_i64_fixed *out);
midq_status midq_u64_window_trimmed_mean_fixed(const midq_u64_window *window, midq_ratio p, midq_u64_fixed *out);

/** midq_T_winsorised_mean in fixed point, with no floating-point code. */
midq_status midq_i16_winsorised_mean_fixed(int16_t *data, size_t len, midq_ratio p, midq_i16_fixed *out);
midq_status midq_u16_winsorised_mean_fixed(uint16_t *data, size_t len, midq_ratio p, midq_u16_fixed *out);
midq_status midq_i32_winsorised_mean_fixed(int32_t *data, size_t len, midq_ratio p, midq_i32_fixed *out);
midq_status midq_u32_winsorised_mean_fixed(uint32_t *data, size_t len, midq_ratio p, midq_u32_fixed *out);
midq_status midq_i64_winsorised_mean_fixed(int64_t *data, size_t len, midq_ratio p, midq_i64_fixed *out);
midq_status midq_u64_winsorised_mean_fixed(uint64_t *data, size_t len, midq_ratio p, midq_u64_fixed *out);

/** midq_T_distribution_winsorised_mean in fixed point, with no floating-point code. */
midq_status midq_i16_distribution_winsorised_mean_fixed(const midq_i16_distribution *distribution, midq_ratio p, midq_i16_fixed *out);
midq_status midq_u16_distribution_winsorised_mean_fixed(const midq_u16_distribution *distribution, midq_ratio p, midq_u16_fixed *out);
midq_status midq_i32_distribution_winsorised_mean_fixed(const midq_i32_distribution *distribution, midq_ratio p, midq_i32_fixed *out);
midq_status midq_u32_distribution_winsorised_mean_fixed(const midq_u32_distribution *distribution, midq_ratio p, midq_u32_fixed *out);
midq_status midq_i64_distribution_winsorised_mean_fixed(const midq_i64_distribution *distribution, midq_ratio p, midq_i64_fixed *out);
midq_status midq_u64_distribution_winsorised_mean_fixed(const midq_u64_distribution *distribution, midq_ratio p, midq_u64_fixed *out);

/** midq_T_window_winsorised_mean in fixed point, with no floating-point code. */
midq_status midq_i16_window_winsorised_mean_fixed(const midq_i16_window *window, midq_ratio p, midq_i16_fixed *out);
midq_status midq_u16_window_winsorised_mean_fixed(const midq_u16_window *window, midq_ratio p, midq_u16_fixed *out);
midq_status midq_i32_window_winsorised_mean_fixed(const midq_i32_window *window, midq_ratio p, midq_i32_fixed *out);
midq_status midq_u32_window_winsorised_mean_fixed(const midq_u32_window *window, midq_ratio p, midq_u32_fixed *out);
midq_status midq_i64_window_winsorised_mean_fixed(const midq_i64_window *window, midq_ratio p, midq_i64_fixed *out);
midq_status midq_u64_window_winsorised_mean_fixed(const midq_u64_window *window, midq_ratio p, midq_u64_fixed *out);

#ifdef __cplusplus
}
#endif

#endif
