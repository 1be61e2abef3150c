/* Window
 *
 * Exact quantiles of the latest readings, and running medians.
 * The guide is docs/window.md.
 *
 * Sections:
 *   - First calls
 *   - With no floating-point code
 *   - More answers
 *   - Filtering whole arrays
 *   - Keeping
 *   - Only the median
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     static MIDQ_STORAGE(storage, MIDQ_I16_WINDOW_BYTES(3));
 *
 *     int main(void) {
 *         const int16_t readings[] = {20, 21, 95, 22, 23};
 *         midq_i16_window *window;
 *         if (midq_i16_window_init(storage, sizeof storage, 3, &window) != MIDQ_OK) return 1;
 *         for (int i = 0; i < 5; i++) {
 *             double median;
 *             if (midq_i16_window_push(window, readings[i]) != MIDQ_OK) return 1;
 *             if (midq_i16_window_median(window, &median) != MIDQ_OK) return 1;
 *             printf(i < 4 ? "%g " : "%g\n", median);
 *         }
 *     }
 *     // Prints: 20 20.5 21 22 23
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_WINDOW_H
#define MIDQ_WINDOW_H

#include "basics.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** The latest readings of a stream. It holds no pointers, so its storage can be copied. */
typedef struct midq_i16_window midq_i16_window;
typedef struct midq_u16_window midq_u16_window;
typedef struct midq_i32_window midq_i32_window;
typedef struct midq_u32_window midq_u32_window;
typedef struct midq_i64_window midq_i64_window;
typedef struct midq_u64_window midq_u64_window;
typedef struct midq_f32_window midq_f32_window;
typedef struct midq_f64_window midq_f64_window;

/** The storage that a window of this width needs. */
#define MIDQ_I16_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(int16_t))
#define MIDQ_U16_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(uint16_t))
#define MIDQ_I32_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(int32_t))
#define MIDQ_U32_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(uint32_t))
#define MIDQ_I64_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(int64_t))
#define MIDQ_U64_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(uint64_t))
#define MIDQ_F32_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(float))
#define MIDQ_F64_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(double))
size_t midq_i16_window_bytes(size_t width);
size_t midq_u16_window_bytes(size_t width);
size_t midq_i32_window_bytes(size_t width);
size_t midq_u32_window_bytes(size_t width);
size_t midq_i64_window_bytes(size_t width);
size_t midq_u64_window_bytes(size_t width);
size_t midq_f32_window_bytes(size_t width);
size_t midq_f64_window_bytes(size_t width);

/** Makes an empty window in `storage`, of MIDQ_T_WINDOW_BYTES(width). The width is from 1 to 2^24. */
midq_status midq_i16_window_init(void *storage, size_t bytes, size_t width, midq_i16_window **out);
midq_status midq_u16_window_init(void *storage, size_t bytes, size_t width, midq_u16_window **out);
midq_status midq_i32_window_init(void *storage, size_t bytes, size_t width, midq_i32_window **out);
midq_status midq_u32_window_init(void *storage, size_t bytes, size_t width, midq_u32_window **out);
midq_status midq_i64_window_init(void *storage, size_t bytes, size_t width, midq_i64_window **out);
midq_status midq_u64_window_init(void *storage, size_t bytes, size_t width, midq_u64_window **out);
midq_status midq_f32_window_init(void *storage, size_t bytes, size_t width, midq_f32_window **out);
midq_status midq_f64_window_init(void *storage, size_t bytes, size_t width, midq_f64_window **out);

/** Adds a reading, which displaces the one that came `width` readings before it. A NaN is not an
 * error here: it takes a slot, lowers midq_T_window_count, and is no part of any answer. */
midq_status midq_i16_window_push(midq_i16_window *window, int16_t value);
midq_status midq_u16_window_push(midq_u16_window *window, uint16_t value);
midq_status midq_i32_window_push(midq_i32_window *window, int32_t value);
midq_status midq_u32_window_push(midq_u32_window *window, uint32_t value);
midq_status midq_i64_window_push(midq_i64_window *window, int64_t value);
midq_status midq_u64_window_push(midq_u64_window *window, uint64_t value);
midq_status midq_f32_window_push(midq_f32_window *window, float value);
midq_status midq_f64_window_push(midq_f64_window *window, double value);

/** The middle reading, or the mean of the middle two. */
midq_status midq_i16_window_median(const midq_i16_window *window, double *out);
midq_status midq_u16_window_median(const midq_u16_window *window, double *out);
midq_status midq_i32_window_median(const midq_i32_window *window, double *out);
midq_status midq_u32_window_median(const midq_u32_window *window, double *out);
midq_status midq_i64_window_median(const midq_i64_window *window, double *out);
midq_status midq_u64_window_median(const midq_u64_window *window, double *out);
midq_status midq_f32_window_median(const midq_f32_window *window, double *out);
midq_status midq_f64_window_median(const midq_f64_window *window, double *out);

/** The quantile at `p`. */
midq_status midq_i16_window_quantile(const midq_i16_window *window, double p, midq_method method, double *out);
midq_status midq_u16_window_quantile(const midq_u16_window *window, double p, midq_method method, double *out);
midq_status midq_i32_window_quantile(const midq_i32_window *window, double p, midq_method method, double *out);
midq_status midq_u32_window_quantile(const midq_u32_window *window, double p, midq_method method, double *out);
midq_status midq_i64_window_quantile(const midq_i64_window *window, double p, midq_method method, double *out);
midq_status midq_u64_window_quantile(const midq_u64_window *window, double p, midq_method method, double *out);
midq_status midq_f32_window_quantile(const midq_f32_window *window, double p, midq_method method, double *out);
midq_status midq_f64_window_quantile(const midq_f64_window *window, double p, midq_method method, double *out);

/* ==== With no floating-point code =============================================================================== */

/** The middle reading, or the lower of the middle two. This is the cheapest query, and has no
 * floating-point code. */
midq_status midq_i16_window_left_median(const midq_i16_window *window, int16_t *out);
midq_status midq_u16_window_left_median(const midq_u16_window *window, uint16_t *out);
midq_status midq_i32_window_left_median(const midq_i32_window *window, int32_t *out);
midq_status midq_u32_window_left_median(const midq_u32_window *window, uint32_t *out);
midq_status midq_i64_window_left_median(const midq_i64_window *window, int64_t *out);
midq_status midq_u64_window_left_median(const midq_u64_window *window, uint64_t *out);
midq_status midq_f32_window_left_median(const midq_f32_window *window, float *out);
midq_status midq_f64_window_left_median(const midq_f64_window *window, double *out);

/** midq_T_window_push and then midq_T_window_left_median, in fewer instructions. The reading is
 * taken even if that leaves only NaNs, which gives MIDQ_ERROR_EMPTY. `out` must lie outside
 * the window: that is not checked. */
midq_status midq_i16_window_push_left_median(midq_i16_window *window, int16_t value, int16_t *out);
midq_status midq_u16_window_push_left_median(midq_u16_window *window, uint16_t value, uint16_t *out);
midq_status midq_i32_window_push_left_median(midq_i32_window *window, int32_t value, int32_t *out);
midq_status midq_u32_window_push_left_median(midq_u32_window *window, uint32_t value, uint32_t *out);
midq_status midq_i64_window_push_left_median(midq_i64_window *window, int64_t value, int64_t *out);
midq_status midq_u64_window_push_left_median(midq_u64_window *window, uint64_t value, uint64_t *out);
midq_status midq_f32_window_push_left_median(midq_f32_window *window, float value, float *out);
midq_status midq_f64_window_push_left_median(midq_f64_window *window, double value, double *out);

/** The quantile at an exact ratio as one of the readings, by the left, right, HF1 or HF3 method,
 * with no floating-point code. */
midq_status midq_i16_window_quantile_element_ratio(const midq_i16_window *window, midq_ratio p, midq_method method, int16_t *out);
midq_status midq_u16_window_quantile_element_ratio(const midq_u16_window *window, midq_ratio p, midq_method method, uint16_t *out);
midq_status midq_i32_window_quantile_element_ratio(const midq_i32_window *window, midq_ratio p, midq_method method, int32_t *out);
midq_status midq_u32_window_quantile_element_ratio(const midq_u32_window *window, midq_ratio p, midq_method method, uint32_t *out);
midq_status midq_i64_window_quantile_element_ratio(const midq_i64_window *window, midq_ratio p, midq_method method, int64_t *out);
midq_status midq_u64_window_quantile_element_ratio(const midq_u64_window *window, midq_ratio p, midq_method method, uint64_t *out);
midq_status midq_f32_window_quantile_element_ratio(const midq_f32_window *window, midq_ratio p, midq_method method, float *out);
midq_status midq_f64_window_quantile_element_ratio(const midq_f64_window *window, midq_ratio p, midq_method method, double *out);

/** The quantile in fixed point, with no floating-point code. */
midq_status midq_i16_window_quantile_fixed(const midq_i16_window *window, midq_ratio p, midq_method method, midq_i16_fixed *out);
midq_status midq_u16_window_quantile_fixed(const midq_u16_window *window, midq_ratio p, midq_method method, midq_u16_fixed *out);
midq_status midq_i32_window_quantile_fixed(const midq_i32_window *window, midq_ratio p, midq_method method, midq_i32_fixed *out);
midq_status midq_u32_window_quantile_fixed(const midq_u32_window *window, midq_ratio p, midq_method method, midq_u32_fixed *out);
midq_status midq_i64_window_quantile_fixed(const midq_i64_window *window, midq_ratio p, midq_method method, midq_i64_fixed *out);
midq_status midq_u64_window_quantile_fixed(const midq_u64_window *window, midq_ratio p, midq_method method, midq_u64_fixed *out);

/** The position as a ratio over twice the count, with no floating-point code. */
midq_status midq_i16_window_position_ratio(const midq_i16_window *window, int16_t value, midq_ratio *out);
midq_status midq_u16_window_position_ratio(const midq_u16_window *window, uint16_t value, midq_ratio *out);
midq_status midq_i32_window_position_ratio(const midq_i32_window *window, int32_t value, midq_ratio *out);
midq_status midq_u32_window_position_ratio(const midq_u32_window *window, uint32_t value, midq_ratio *out);
midq_status midq_i64_window_position_ratio(const midq_i64_window *window, int64_t value, midq_ratio *out);
midq_status midq_u64_window_position_ratio(const midq_u64_window *window, uint64_t value, midq_ratio *out);
midq_status midq_f32_window_position_ratio(const midq_f32_window *window, float value, midq_ratio *out);
midq_status midq_f64_window_position_ratio(const midq_f64_window *window, double value, midq_ratio *out);

/* ==== More answers ============================================================================================== */

/** How many readings the answers rest on: fewer than the width at first, and after a NaN. */
midq_status midq_i16_window_count(const midq_i16_window *window, size_t *out);
midq_status midq_u16_window_count(const midq_u16_window *window, size_t *out);
midq_status midq_i32_window_count(const midq_i32_window *window, size_t *out);
midq_status midq_u32_window_count(const midq_u32_window *window, size_t *out);
midq_status midq_i64_window_count(const midq_i64_window *window, size_t *out);
midq_status midq_u64_window_count(const midq_u64_window *window, size_t *out);
midq_status midq_f32_window_count(const midq_f32_window *window, size_t *out);
midq_status midq_f64_window_count(const midq_f64_window *window, size_t *out);

/** How many readings the window spans. */
midq_status midq_i16_window_width(const midq_i16_window *window, size_t *out);
midq_status midq_u16_window_width(const midq_u16_window *window, size_t *out);
midq_status midq_i32_window_width(const midq_i32_window *window, size_t *out);
midq_status midq_u32_window_width(const midq_u32_window *window, size_t *out);
midq_status midq_i64_window_width(const midq_i64_window *window, size_t *out);
midq_status midq_u64_window_width(const midq_u64_window *window, size_t *out);
midq_status midq_f32_window_width(const midq_f32_window *window, size_t *out);
midq_status midq_f64_window_width(const midq_f64_window *window, size_t *out);

/** The share of the readings that are below `value`, counting half of those equal to it. Asked
 * before `value` is pushed, a position near 0 or 1 marks a spike. */
midq_status midq_i16_window_position(const midq_i16_window *window, int16_t value, double *out);
midq_status midq_u16_window_position(const midq_u16_window *window, uint16_t value, double *out);
midq_status midq_i32_window_position(const midq_i32_window *window, int32_t value, double *out);
midq_status midq_u32_window_position(const midq_u32_window *window, uint32_t value, double *out);
midq_status midq_i64_window_position(const midq_i64_window *window, int64_t value, double *out);
midq_status midq_u64_window_position(const midq_u64_window *window, uint64_t value, double *out);
midq_status midq_f32_window_position(const midq_f32_window *window, float value, double *out);
midq_status midq_f64_window_position(const midq_f64_window *window, double value, double *out);

/** Copies out the readings in ascending order, for midq_T_distribution_from_sorted and so for any
 * analysis. */
midq_status midq_i16_window_sorted(const midq_i16_window *window, int16_t *out, size_t capacity, size_t *written);
midq_status midq_u16_window_sorted(const midq_u16_window *window, uint16_t *out, size_t capacity, size_t *written);
midq_status midq_i32_window_sorted(const midq_i32_window *window, int32_t *out, size_t capacity, size_t *written);
midq_status midq_u32_window_sorted(const midq_u32_window *window, uint32_t *out, size_t capacity, size_t *written);
midq_status midq_i64_window_sorted(const midq_i64_window *window, int64_t *out, size_t capacity, size_t *written);
midq_status midq_u64_window_sorted(const midq_u64_window *window, uint64_t *out, size_t capacity, size_t *written);
midq_status midq_f32_window_sorted(const midq_f32_window *window, float *out, size_t capacity, size_t *written);
midq_status midq_f64_window_sorted(const midq_f64_window *window, double *out, size_t capacity, size_t *written);

/* ==== Filtering whole arrays ==================================================================================== */

/** Pushes each of `len` readings and writes the quantile after it to `out`. `gaps` is how many
 * places have no quantile and hold NaN: those where the window has only NaNs, or where the
 * quantile is between infinities of both signs. A later call carries on the same stream. */
midq_status midq_i16_window_filter(midq_i16_window *window, const int16_t *data, size_t len, double p, midq_method method, double *out, size_t *gaps);
midq_status midq_u16_window_filter(midq_u16_window *window, const uint16_t *data, size_t len, double p, midq_method method, double *out, size_t *gaps);
midq_status midq_i32_window_filter(midq_i32_window *window, const int32_t *data, size_t len, double p, midq_method method, double *out, size_t *gaps);
midq_status midq_u32_window_filter(midq_u32_window *window, const uint32_t *data, size_t len, double p, midq_method method, double *out, size_t *gaps);
midq_status midq_i64_window_filter(midq_i64_window *window, const int64_t *data, size_t len, double p, midq_method method, double *out, size_t *gaps);
midq_status midq_u64_window_filter(midq_u64_window *window, const uint64_t *data, size_t len, double p, midq_method method, double *out, size_t *gaps);
midq_status midq_f32_window_filter(midq_f32_window *window, const float *data, size_t len, double p, midq_method method, double *out, size_t *gaps);
midq_status midq_f64_window_filter(midq_f64_window *window, const double *data, size_t len, double p, midq_method method, double *out, size_t *gaps);

/** As midq_T_window_filter, but each quantile replaces its reading, so the method is left, right,
 * HF1 or HF3. It has no floating-point code. */
midq_status midq_i16_window_filter_in_place(midq_i16_window *window, int16_t *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);
midq_status midq_u16_window_filter_in_place(midq_u16_window *window, uint16_t *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);
midq_status midq_i32_window_filter_in_place(midq_i32_window *window, int32_t *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);
midq_status midq_u32_window_filter_in_place(midq_u32_window *window, uint32_t *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);
midq_status midq_i64_window_filter_in_place(midq_i64_window *window, int64_t *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);
midq_status midq_u64_window_filter_in_place(midq_u64_window *window, uint64_t *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);
midq_status midq_f32_window_filter_in_place(midq_f32_window *window, float *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);
midq_status midq_f64_window_filter_in_place(midq_f64_window *window, double *data, size_t len, midq_ratio p, midq_method method, size_t *gaps);

/** How many uint64_t of scratch a filter of this width can use. */
#define MIDQ_WINDOW_SCRATCH_LEN(width) ((width) > 512 ? 9 * (size_t)(width) : 0)
size_t midq_window_scratch_len(size_t width);

/** As midq_T_window_filter. On a host, MIDQ_WINDOW_SCRATCH_LEN(width) of scratch make a window
 * wider than 512 faster: several times from 1,600. Any length gives the same answers. */
midq_status midq_i16_window_filter_with_scratch(midq_i16_window *window, const int16_t *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);
midq_status midq_u16_window_filter_with_scratch(midq_u16_window *window, const uint16_t *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);
midq_status midq_i32_window_filter_with_scratch(midq_i32_window *window, const int32_t *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);
midq_status midq_u32_window_filter_with_scratch(midq_u32_window *window, const uint32_t *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);
midq_status midq_i64_window_filter_with_scratch(midq_i64_window *window, const int64_t *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);
midq_status midq_u64_window_filter_with_scratch(midq_u64_window *window, const uint64_t *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);
midq_status midq_f32_window_filter_with_scratch(midq_f32_window *window, const float *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);
midq_status midq_f64_window_filter_with_scratch(midq_f64_window *window, const double *data, size_t len, double p, midq_method method, uint64_t *scratch, size_t scratch_len, double *out, size_t *gaps);

/** As midq_T_window_filter_in_place, with the scratch of midq_T_window_filter_with_scratch. */
midq_status midq_i16_window_filter_in_place_with_scratch(midq_i16_window *window, int16_t *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);
midq_status midq_u16_window_filter_in_place_with_scratch(midq_u16_window *window, uint16_t *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);
midq_status midq_i32_window_filter_in_place_with_scratch(midq_i32_window *window, int32_t *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);
midq_status midq_u32_window_filter_in_place_with_scratch(midq_u32_window *window, uint32_t *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);
midq_status midq_i64_window_filter_in_place_with_scratch(midq_i64_window *window, int64_t *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);
midq_status midq_u64_window_filter_in_place_with_scratch(midq_u64_window *window, uint64_t *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);
midq_status midq_f32_window_filter_in_place_with_scratch(midq_f32_window *window, float *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);
midq_status midq_f64_window_filter_in_place_with_scratch(midq_f64_window *window, double *data, size_t len, midq_ratio p, midq_method method, uint64_t *scratch, size_t scratch_len, size_t *gaps);

/* ==== Keeping =================================================================================================== */

/** Forgets every reading. */
midq_status midq_i16_window_reset(midq_i16_window *window);
midq_status midq_u16_window_reset(midq_u16_window *window);
midq_status midq_i32_window_reset(midq_i32_window *window);
midq_status midq_u32_window_reset(midq_u32_window *window);
midq_status midq_i64_window_reset(midq_i64_window *window);
midq_status midq_u64_window_reset(midq_u64_window *window);
midq_status midq_f32_window_reset(midq_f32_window *window);
midq_status midq_f64_window_reset(midq_f64_window *window);

/** Takes up a window whose storage was copied or kept through a sleep, after checking in one pass
 * that it is consistent. The bytes suit processors of one byte order. */
midq_status midq_i16_window_attach(void *storage, size_t bytes, midq_i16_window **out);
midq_status midq_u16_window_attach(void *storage, size_t bytes, midq_u16_window **out);
midq_status midq_i32_window_attach(void *storage, size_t bytes, midq_i32_window **out);
midq_status midq_u32_window_attach(void *storage, size_t bytes, midq_u32_window **out);
midq_status midq_i64_window_attach(void *storage, size_t bytes, midq_i64_window **out);
midq_status midq_u64_window_attach(void *storage, size_t bytes, midq_u64_window **out);
midq_status midq_f32_window_attach(void *storage, size_t bytes, midq_f32_window **out);
midq_status midq_f64_window_attach(void *storage, size_t bytes, midq_f64_window **out);

/** The storage that a window of this width needs, given the size of one element. */
#define MIDQ_WINDOW_BYTES(width, size) (16 + (2 * (size_t)(width) + ((width) > 4096 ? 256 : 0)) * (size))
size_t midq_window_bytes(size_t width, size_t size);

/** The greatest width of a window. */
#define MIDQ_WINDOW_MAX_WIDTH 16777216

/* ==== Only the median =========================================================================================== */

/** The median of the latest readings, and no other answer. For readings that come one at a time, it
 * is usually faster than a window and takes less flash, but half as much storage again. It holds no
 * pointers, so its storage can be copied. */
typedef struct midq_i16_median_filter midq_i16_median_filter;
typedef struct midq_u16_median_filter midq_u16_median_filter;
typedef struct midq_i32_median_filter midq_i32_median_filter;
typedef struct midq_u32_median_filter midq_u32_median_filter;
typedef struct midq_i64_median_filter midq_i64_median_filter;
typedef struct midq_u64_median_filter midq_u64_median_filter;
typedef struct midq_f32_median_filter midq_f32_median_filter;
typedef struct midq_f64_median_filter midq_f64_median_filter;

/** The storage that a median filter of this width needs. */
#define MIDQ_I16_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(int16_t))
#define MIDQ_U16_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(uint16_t))
#define MIDQ_I32_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(int32_t))
#define MIDQ_U32_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(uint32_t))
#define MIDQ_I64_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(int64_t))
#define MIDQ_U64_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(uint64_t))
#define MIDQ_F32_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(float))
#define MIDQ_F64_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(double))
size_t midq_i16_median_filter_bytes(size_t width);
size_t midq_u16_median_filter_bytes(size_t width);
size_t midq_i32_median_filter_bytes(size_t width);
size_t midq_u32_median_filter_bytes(size_t width);
size_t midq_i64_median_filter_bytes(size_t width);
size_t midq_u64_median_filter_bytes(size_t width);
size_t midq_f32_median_filter_bytes(size_t width);
size_t midq_f64_median_filter_bytes(size_t width);

/** Makes an empty filter in `storage`, of MIDQ_T_MEDIAN_FILTER_BYTES(width). The width is from 1 to
 * MIDQ_MEDIAN_FILTER_MAX_WIDTH, or to 1000 where a size_t has 16 bits. */
midq_status midq_i16_median_filter_init(void *storage, size_t bytes, size_t width, midq_i16_median_filter **out);
midq_status midq_u16_median_filter_init(void *storage, size_t bytes, size_t width, midq_u16_median_filter **out);
midq_status midq_i32_median_filter_init(void *storage, size_t bytes, size_t width, midq_i32_median_filter **out);
midq_status midq_u32_median_filter_init(void *storage, size_t bytes, size_t width, midq_u32_median_filter **out);
midq_status midq_i64_median_filter_init(void *storage, size_t bytes, size_t width, midq_i64_median_filter **out);
midq_status midq_u64_median_filter_init(void *storage, size_t bytes, size_t width, midq_u64_median_filter **out);
midq_status midq_f32_median_filter_init(void *storage, size_t bytes, size_t width, midq_f32_median_filter **out);
midq_status midq_f64_median_filter_init(void *storage, size_t bytes, size_t width, midq_f64_median_filter **out);

/** Adds a reading, which displaces the one that came `width` readings before it, and gives the middle
 * reading or the lower of the middle two. A NaN is an error. It has no floating-point code. `out`
 * must lie outside the filter: that is not checked. */
midq_status midq_i16_median_filter_push(midq_i16_median_filter *filter, int16_t value, int16_t *out);
midq_status midq_u16_median_filter_push(midq_u16_median_filter *filter, uint16_t value, uint16_t *out);
midq_status midq_i32_median_filter_push(midq_i32_median_filter *filter, int32_t value, int32_t *out);
midq_status midq_u32_median_filter_push(midq_u32_median_filter *filter, uint32_t value, uint32_t *out);
midq_status midq_i64_median_filter_push(midq_i64_median_filter *filter, int64_t value, int64_t *out);
midq_status midq_u64_median_filter_push(midq_u64_median_filter *filter, uint64_t value, uint64_t *out);
midq_status midq_f32_median_filter_push(midq_f32_median_filter *filter, float value, float *out);
midq_status midq_f64_median_filter_push(midq_f64_median_filter *filter, double value, double *out);

/** Takes up a filter whose storage was copied or kept through a sleep, after checking in one pass
 * that it is consistent. A push trusts the storage, so call this first. The bytes suit processors of
 * one byte order. */
midq_status midq_i16_median_filter_attach(void *storage, size_t bytes, midq_i16_median_filter **out);
midq_status midq_u16_median_filter_attach(void *storage, size_t bytes, midq_u16_median_filter **out);
midq_status midq_i32_median_filter_attach(void *storage, size_t bytes, midq_i32_median_filter **out);
midq_status midq_u32_median_filter_attach(void *storage, size_t bytes, midq_u32_median_filter **out);
midq_status midq_i64_median_filter_attach(void *storage, size_t bytes, midq_i64_median_filter **out);
midq_status midq_u64_median_filter_attach(void *storage, size_t bytes, midq_u64_median_filter **out);
midq_status midq_f32_median_filter_attach(void *storage, size_t bytes, midq_f32_median_filter **out);
midq_status midq_f64_median_filter_attach(void *storage, size_t bytes, midq_f64_median_filter **out);

/** The greatest width of a median filter. */
#define MIDQ_MEDIAN_FILTER_MAX_WIDTH 16000

#ifdef __cplusplus
}
#endif

#endif
