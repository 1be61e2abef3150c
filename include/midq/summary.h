/* Summary
 *
 * Percentiles of an endless stream in fixed memory, and payloads to send or merge.
 * Every answer comes with bounds that always hold. The guide is docs/summary.md.
 *
 * Sections:
 *   - First calls
 *   - Feeding and keeping
 *   - More answers
 *   - Payloads
 *   - Very small uplinks
 *   - The last few periods
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     static MIDQ_STORAGE(storage, MIDQ_U16_SUMMARY_BYTES(80));
 *
 *     int main(void) {
 *         midq_u16_summary *summary;
 *         if (midq_u16_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary) != MIDQ_OK) return 1;
 *         for (int second = 0; second < 3600; second++) {
 *             if (midq_u16_summary_push(summary, 500 + second % 20) != MIDQ_OK) return 1;
 *         }
 *
 *         uint8_t payload[51];
 *         size_t len;
 *         if (midq_u16_summary_encode(summary, payload, sizeof payload, &len) != MIDQ_OK) return 1;
 *
 *         midq_u16_estimate p95;
 *         if (midq_u16_summary_quantile(summary, 0.95, &p95) != MIDQ_OK) return 1;
 *         printf("p95 is %d, and certainly from %d to %d\n", p95.value, p95.lower, p95.upper);
 *     }
 *     // Prints: p95 is 518, and certainly from 518 to 518
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_SUMMARY_H
#define MIDQ_SUMMARY_H

#include "arrays.h"
#include "basics.h"
#include "distributions.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** Summarises an endless stream, with bounds that always hold. It holds no pointers, so its storage
 * can be copied or kept across deep sleep. A call that changes it must not run at the same time as
 * any other call on it, in an interrupt handler or a thread. */
typedef struct midq_i16_summary midq_i16_summary;
typedef struct midq_u16_summary midq_u16_summary;
typedef struct midq_i32_summary midq_i32_summary;
typedef struct midq_u32_summary midq_u32_summary;
typedef struct midq_i64_summary midq_i64_summary;
typedef struct midq_u64_summary midq_u64_summary;
typedef struct midq_f32_summary midq_f32_summary;
typedef struct midq_f64_summary midq_f64_summary;

/** Where a summary spends its knots: a `MIDQ_FOCUS_` constant. */
typedef uint32_t midq_focus;
#define MIDQ_FOCUS_EVEN  UINT32_C(0)  /**< About the same rank error in the middle, and a finer one in both tails. */
#define MIDQ_FOCUS_TAILS UINT32_C(1)  /**< Tails that are four times as fine and go deeper, and a coarser middle. */

/** The storage of a summary that holds this many distinct values exactly. */
#define MIDQ_I16_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(int16_t) == 8 ? 16 : 12))
#define MIDQ_U16_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(uint16_t) == 8 ? 16 : 12))
#define MIDQ_I32_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(int32_t) == 8 ? 16 : 12))
#define MIDQ_U32_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(uint32_t) == 8 ? 16 : 12))
#define MIDQ_I64_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(int64_t) == 8 ? 16 : 12))
#define MIDQ_U64_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(uint64_t) == 8 ? 16 : 12))
#define MIDQ_F32_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(float) == 8 ? 16 : 12))
#define MIDQ_F64_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(double) == 8 ? 16 : 12))
size_t midq_i16_summary_bytes(size_t capacity);
size_t midq_u16_summary_bytes(size_t capacity);
size_t midq_i32_summary_bytes(size_t capacity);
size_t midq_u32_summary_bytes(size_t capacity);
size_t midq_i64_summary_bytes(size_t capacity);
size_t midq_u64_summary_bytes(size_t capacity);
size_t midq_f32_summary_bytes(size_t capacity);
size_t midq_f64_summary_bytes(size_t capacity);

/** Makes an empty summary in `storage`, which is aligned to MIDQ_ALIGN and has at least
 * MIDQ_T_SUMMARY_BYTES(MIDQ_SUMMARY_MIN_CAPACITY) bytes. More bytes give narrower bounds. */
midq_status midq_i16_summary_init(void *storage, size_t bytes, midq_focus focus, midq_i16_summary **out);
midq_status midq_u16_summary_init(void *storage, size_t bytes, midq_focus focus, midq_u16_summary **out);
midq_status midq_i32_summary_init(void *storage, size_t bytes, midq_focus focus, midq_i32_summary **out);
midq_status midq_u32_summary_init(void *storage, size_t bytes, midq_focus focus, midq_u32_summary **out);
midq_status midq_i64_summary_init(void *storage, size_t bytes, midq_focus focus, midq_i64_summary **out);
midq_status midq_u64_summary_init(void *storage, size_t bytes, midq_focus focus, midq_u64_summary **out);
midq_status midq_f32_summary_init(void *storage, size_t bytes, midq_focus focus, midq_f32_summary **out);
midq_status midq_f64_summary_init(void *storage, size_t bytes, midq_focus focus, midq_f64_summary **out);

/** Adds a value. A NaN is an error, and changes only the count of refused NaNs. */
midq_status midq_i16_summary_push(midq_i16_summary *summary, int16_t value);
midq_status midq_u16_summary_push(midq_u16_summary *summary, uint16_t value);
midq_status midq_i32_summary_push(midq_i32_summary *summary, int32_t value);
midq_status midq_u32_summary_push(midq_u32_summary *summary, uint32_t value);
midq_status midq_i64_summary_push(midq_i64_summary *summary, int64_t value);
midq_status midq_u64_summary_push(midq_u64_summary *summary, uint64_t value);
midq_status midq_f32_summary_push(midq_f32_summary *summary, float value);
midq_status midq_f64_summary_push(midq_f64_summary *summary, double value);

/** lower <= the true left quantile <= upper, and value's rank error is at most rank_error: value is
 * a true quantile for some probability that near to p. */
typedef struct midq_i16_estimate {
    int16_t value;
    int16_t lower;
    int16_t upper;
    double rank_error;
} midq_i16_estimate;
typedef struct midq_u16_estimate { uint16_t value; uint16_t lower; uint16_t upper; double rank_error; } midq_u16_estimate;
typedef struct midq_i32_estimate { int32_t value; int32_t lower; int32_t upper; double rank_error; } midq_i32_estimate;
typedef struct midq_u32_estimate { uint32_t value; uint32_t lower; uint32_t upper; double rank_error; } midq_u32_estimate;
typedef struct midq_i64_estimate { int64_t value; int64_t lower; int64_t upper; double rank_error; } midq_i64_estimate;
typedef struct midq_u64_estimate { uint64_t value; uint64_t lower; uint64_t upper; double rank_error; } midq_u64_estimate;
typedef struct midq_f32_estimate { float value; float lower; float upper; double rank_error; } midq_f32_estimate;
typedef struct midq_f64_estimate { double value; double lower; double upper; double rank_error; } midq_f64_estimate;

/** The left quantile at `p`, with bounds. */
midq_status midq_i16_summary_quantile(const midq_i16_summary *summary, double p, midq_i16_estimate *out);
midq_status midq_u16_summary_quantile(const midq_u16_summary *summary, double p, midq_u16_estimate *out);
midq_status midq_i32_summary_quantile(const midq_i32_summary *summary, double p, midq_i32_estimate *out);
midq_status midq_u32_summary_quantile(const midq_u32_summary *summary, double p, midq_u32_estimate *out);
midq_status midq_i64_summary_quantile(const midq_i64_summary *summary, double p, midq_i64_estimate *out);
midq_status midq_u64_summary_quantile(const midq_u64_summary *summary, double p, midq_u64_estimate *out);
midq_status midq_f32_summary_quantile(const midq_f32_summary *summary, double p, midq_f32_estimate *out);
midq_status midq_f64_summary_quantile(const midq_f64_summary *summary, double p, midq_f64_estimate *out);

/** Writes the summary into at most `budget` bytes. With room, nothing is lost. With less, the
 * payload has wider bounds that still hold. It fails only if the count and the extremes do not
 * fit, and 64 bytes always do. */
midq_status midq_i16_summary_encode(const midq_i16_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u16_summary_encode(const midq_u16_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_i32_summary_encode(const midq_i32_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u32_summary_encode(const midq_u32_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_i64_summary_encode(const midq_i64_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u64_summary_encode(const midq_u64_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_f32_summary_encode(const midq_f32_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_f64_summary_encode(const midq_f64_summary *summary, uint8_t *out, size_t budget, size_t *written);

/** Replaces an initialised summary, focus included, with an encoded one. midq_summary_inspect tells
 * how much storage that needs. After a lossless encoding, a summary of the same size goes on as
 * the original would. */
midq_status midq_i16_summary_decode(midq_i16_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u16_summary_decode(midq_u16_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_i32_summary_decode(midq_i32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u32_summary_decode(midq_u32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_i64_summary_decode(midq_i64_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u64_summary_decode(midq_u64_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_f32_summary_decode(midq_f32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_f64_summary_decode(midq_f64_summary *summary, const uint8_t *bytes, size_t len);

/** Adds everything that `other` has counted. It is a different summary, of any size and focus.
 * `summary` keeps its own focus, except that an empty one takes on MIDQ_FOCUS_TAILS. */
midq_status midq_i16_summary_merge(midq_i16_summary *summary, const midq_i16_summary *other);
midq_status midq_u16_summary_merge(midq_u16_summary *summary, const midq_u16_summary *other);
midq_status midq_i32_summary_merge(midq_i32_summary *summary, const midq_i32_summary *other);
midq_status midq_u32_summary_merge(midq_u32_summary *summary, const midq_u32_summary *other);
midq_status midq_i64_summary_merge(midq_i64_summary *summary, const midq_i64_summary *other);
midq_status midq_u64_summary_merge(midq_u64_summary *summary, const midq_u64_summary *other);
midq_status midq_f32_summary_merge(midq_f32_summary *summary, const midq_f32_summary *other);
midq_status midq_f64_summary_merge(midq_f64_summary *summary, const midq_f64_summary *other);

/* ==== Feeding and keeping ======================================================================================= */

/** Adds the values, with the same result as pushing each in turn. If any is NaN, none is added and
 * the NaNs are counted as refused. */
midq_status midq_i16_summary_extend(midq_i16_summary *summary, const int16_t *data, size_t len);
midq_status midq_u16_summary_extend(midq_u16_summary *summary, const uint16_t *data, size_t len);
midq_status midq_i32_summary_extend(midq_i32_summary *summary, const int32_t *data, size_t len);
midq_status midq_u32_summary_extend(midq_u32_summary *summary, const uint32_t *data, size_t len);
midq_status midq_i64_summary_extend(midq_i64_summary *summary, const int64_t *data, size_t len);
midq_status midq_u64_summary_extend(midq_u64_summary *summary, const uint64_t *data, size_t len);
midq_status midq_f32_summary_extend(midq_f32_summary *summary, const float *data, size_t len);
midq_status midq_f64_summary_extend(midq_f64_summary *summary, const double *data, size_t len);

/** Adds the values that are not NaN, and tells how many were skipped. */
midq_status midq_i16_summary_extend_skipping_nans(midq_i16_summary *summary, const int16_t *data, size_t len, size_t *skipped);
midq_status midq_u16_summary_extend_skipping_nans(midq_u16_summary *summary, const uint16_t *data, size_t len, size_t *skipped);
midq_status midq_i32_summary_extend_skipping_nans(midq_i32_summary *summary, const int32_t *data, size_t len, size_t *skipped);
midq_status midq_u32_summary_extend_skipping_nans(midq_u32_summary *summary, const uint32_t *data, size_t len, size_t *skipped);
midq_status midq_i64_summary_extend_skipping_nans(midq_i64_summary *summary, const int64_t *data, size_t len, size_t *skipped);
midq_status midq_u64_summary_extend_skipping_nans(midq_u64_summary *summary, const uint64_t *data, size_t len, size_t *skipped);
midq_status midq_f32_summary_extend_skipping_nans(midq_f32_summary *summary, const float *data, size_t len, size_t *skipped);
midq_status midq_f64_summary_extend_skipping_nans(midq_f64_summary *summary, const double *data, size_t len, size_t *skipped);

/** Adds a value `count` times over, in one step. The total may reach 2^60. */
midq_status midq_i16_summary_push_count(midq_i16_summary *summary, int16_t value, uint64_t count);
midq_status midq_u16_summary_push_count(midq_u16_summary *summary, uint16_t value, uint64_t count);
midq_status midq_i32_summary_push_count(midq_i32_summary *summary, int32_t value, uint64_t count);
midq_status midq_u32_summary_push_count(midq_u32_summary *summary, uint32_t value, uint64_t count);
midq_status midq_i64_summary_push_count(midq_i64_summary *summary, int64_t value, uint64_t count);
midq_status midq_u64_summary_push_count(midq_u64_summary *summary, uint64_t value, uint64_t count);
midq_status midq_f32_summary_push_count(midq_f32_summary *summary, float value, uint64_t count);
midq_status midq_f64_summary_push_count(midq_f64_summary *summary, double value, uint64_t count);

/** Forgets everything but the focus. */
midq_status midq_i16_summary_reset(midq_i16_summary *summary);
midq_status midq_u16_summary_reset(midq_u16_summary *summary);
midq_status midq_i32_summary_reset(midq_i32_summary *summary);
midq_status midq_u32_summary_reset(midq_u32_summary *summary);
midq_status midq_i64_summary_reset(midq_i64_summary *summary);
midq_status midq_u64_summary_reset(midq_u64_summary *summary);
midq_status midq_f32_summary_reset(midq_f32_summary *summary);
midq_status midq_f64_summary_reset(midq_f64_summary *summary);

/** Takes up a summary whose storage was copied or kept through a sleep, after checking in one pass
 * that it is consistent. No one flipped bit can make it accept false bounds. The bytes suit one
 * layout of the library, and processors of one byte order. */
midq_status midq_i16_summary_attach(void *storage, size_t bytes, midq_i16_summary **out);
midq_status midq_u16_summary_attach(void *storage, size_t bytes, midq_u16_summary **out);
midq_status midq_i32_summary_attach(void *storage, size_t bytes, midq_i32_summary **out);
midq_status midq_u32_summary_attach(void *storage, size_t bytes, midq_u32_summary **out);
midq_status midq_i64_summary_attach(void *storage, size_t bytes, midq_i64_summary **out);
midq_status midq_u64_summary_attach(void *storage, size_t bytes, midq_u64_summary **out);
midq_status midq_f32_summary_attach(void *storage, size_t bytes, midq_f32_summary **out);
midq_status midq_f64_summary_attach(void *storage, size_t bytes, midq_f64_summary **out);

/** The least capacity of a summary. */
#define MIDQ_SUMMARY_MIN_CAPACITY 8

/** The greatest capacity of a summary, however large its storage. */
#define MIDQ_SUMMARY_MAX_CAPACITY 65536

/* ==== More answers ============================================================================================== */

/** The state of a summary. */
typedef struct midq_summary_info {
    /// How many values have been added.
    uint64_t count;
    /// How many NaNs have been refused or skipped.
    uint64_t refused;
    /// How many distinct values the summary is sure to hold exactly. It halves at a count of 2^31.
    size_t capacity;
    /// How many knots it has now: up to twice its capacity.
    size_t knots;
    midq_focus focus;
    /// Whether every answer is exact.
    bool is_exact;
} midq_summary_info;

/** The count, the number of refused NaNs, and whether the summary is still exact. */
midq_status midq_i16_summary_info(const midq_i16_summary *summary, midq_summary_info *out);
midq_status midq_u16_summary_info(const midq_u16_summary *summary, midq_summary_info *out);
midq_status midq_i32_summary_info(const midq_i32_summary *summary, midq_summary_info *out);
midq_status midq_u32_summary_info(const midq_u32_summary *summary, midq_summary_info *out);
midq_status midq_i64_summary_info(const midq_i64_summary *summary, midq_summary_info *out);
midq_status midq_u64_summary_info(const midq_u64_summary *summary, midq_summary_info *out);
midq_status midq_f32_summary_info(const midq_f32_summary *summary, midq_summary_info *out);
midq_status midq_f64_summary_info(const midq_f64_summary *summary, midq_summary_info *out);

/** The exact minimum and maximum. */
midq_status midq_i16_summary_range(const midq_i16_summary *summary, int16_t *min, int16_t *max);
midq_status midq_u16_summary_range(const midq_u16_summary *summary, uint16_t *min, uint16_t *max);
midq_status midq_i32_summary_range(const midq_i32_summary *summary, int32_t *min, int32_t *max);
midq_status midq_u32_summary_range(const midq_u32_summary *summary, uint32_t *min, uint32_t *max);
midq_status midq_i64_summary_range(const midq_i64_summary *summary, int64_t *min, int64_t *max);
midq_status midq_u64_summary_range(const midq_u64_summary *summary, uint64_t *min, uint64_t *max);
midq_status midq_f32_summary_range(const midq_f32_summary *summary, float *min, float *max);
midq_status midq_f64_summary_range(const midq_f64_summary *summary, double *min, double *max);

/** The left quantile at each of `count` levels. Ascending levels take one pass over the knots. */
midq_status midq_i16_summary_quantiles(const midq_i16_summary *summary, const double *p, size_t count, midq_i16_estimate *out);
midq_status midq_u16_summary_quantiles(const midq_u16_summary *summary, const double *p, size_t count, midq_u16_estimate *out);
midq_status midq_i32_summary_quantiles(const midq_i32_summary *summary, const double *p, size_t count, midq_i32_estimate *out);
midq_status midq_u32_summary_quantiles(const midq_u32_summary *summary, const double *p, size_t count, midq_u32_estimate *out);
midq_status midq_i64_summary_quantiles(const midq_i64_summary *summary, const double *p, size_t count, midq_i64_estimate *out);
midq_status midq_u64_summary_quantiles(const midq_u64_summary *summary, const double *p, size_t count, midq_u64_estimate *out);
midq_status midq_f32_summary_quantiles(const midq_f32_summary *summary, const double *p, size_t count, midq_f32_estimate *out);
midq_status midq_f64_summary_quantiles(const midq_f64_summary *summary, const double *p, size_t count, midq_f64_estimate *out);

/** As midq_T_estimate, with the rank error as the fraction ranks_off / count. */
typedef struct midq_i16_ratio_estimate {
    int16_t value;
    int16_t lower;
    int16_t upper;
    uint64_t ranks_off;
    uint64_t count;
} midq_i16_ratio_estimate;
typedef struct midq_u16_ratio_estimate { uint16_t value; uint16_t lower; uint16_t upper; uint64_t ranks_off; uint64_t count; } midq_u16_ratio_estimate;
typedef struct midq_i32_ratio_estimate { int32_t value; int32_t lower; int32_t upper; uint64_t ranks_off; uint64_t count; } midq_i32_ratio_estimate;
typedef struct midq_u32_ratio_estimate { uint32_t value; uint32_t lower; uint32_t upper; uint64_t ranks_off; uint64_t count; } midq_u32_ratio_estimate;
typedef struct midq_i64_ratio_estimate { int64_t value; int64_t lower; int64_t upper; uint64_t ranks_off; uint64_t count; } midq_i64_ratio_estimate;
typedef struct midq_u64_ratio_estimate { uint64_t value; uint64_t lower; uint64_t upper; uint64_t ranks_off; uint64_t count; } midq_u64_ratio_estimate;
typedef struct midq_f32_ratio_estimate { float value; float lower; float upper; uint64_t ranks_off; uint64_t count; } midq_f32_ratio_estimate;
typedef struct midq_f64_ratio_estimate { double value; double lower; double upper; uint64_t ranks_off; uint64_t count; } midq_f64_ratio_estimate;

/** The left quantile at an exact ratio, with bounds. Integer types link no floating-point code. */
midq_status midq_i16_summary_quantile_ratio(const midq_i16_summary *summary, midq_ratio p, midq_i16_ratio_estimate *out);
midq_status midq_u16_summary_quantile_ratio(const midq_u16_summary *summary, midq_ratio p, midq_u16_ratio_estimate *out);
midq_status midq_i32_summary_quantile_ratio(const midq_i32_summary *summary, midq_ratio p, midq_i32_ratio_estimate *out);
midq_status midq_u32_summary_quantile_ratio(const midq_u32_summary *summary, midq_ratio p, midq_u32_ratio_estimate *out);
midq_status midq_i64_summary_quantile_ratio(const midq_i64_summary *summary, midq_ratio p, midq_i64_ratio_estimate *out);
midq_status midq_u64_summary_quantile_ratio(const midq_u64_summary *summary, midq_ratio p, midq_u64_ratio_estimate *out);
midq_status midq_f32_summary_quantile_ratio(const midq_f32_summary *summary, midq_ratio p, midq_f32_ratio_estimate *out);
midq_status midq_f64_summary_quantile_ratio(const midq_f64_summary *summary, midq_ratio p, midq_f64_ratio_estimate *out);

/** The same at exact ratios. Integer types link no floating-point code. */
midq_status midq_i16_summary_quantiles_ratio(const midq_i16_summary *summary, const midq_ratio *p, size_t count, midq_i16_ratio_estimate *out);
midq_status midq_u16_summary_quantiles_ratio(const midq_u16_summary *summary, const midq_ratio *p, size_t count, midq_u16_ratio_estimate *out);
midq_status midq_i32_summary_quantiles_ratio(const midq_i32_summary *summary, const midq_ratio *p, size_t count, midq_i32_ratio_estimate *out);
midq_status midq_u32_summary_quantiles_ratio(const midq_u32_summary *summary, const midq_ratio *p, size_t count, midq_u32_ratio_estimate *out);
midq_status midq_i64_summary_quantiles_ratio(const midq_i64_summary *summary, const midq_ratio *p, size_t count, midq_i64_ratio_estimate *out);
midq_status midq_u64_summary_quantiles_ratio(const midq_u64_summary *summary, const midq_ratio *p, size_t count, midq_u64_ratio_estimate *out);
midq_status midq_f32_summary_quantiles_ratio(const midq_f32_summary *summary, const midq_ratio *p, size_t count, midq_f32_ratio_estimate *out);
midq_status midq_f64_summary_quantiles_ratio(const midq_f64_summary *summary, const midq_ratio *p, size_t count, midq_f64_ratio_estimate *out);

/** The quantile by any method, or MIDQ_ERROR_APPROXIMATE if the summary is no longer exact. */
midq_status midq_i16_summary_exact_quantile(const midq_i16_summary *summary, double p, midq_method method, double *out);
midq_status midq_u16_summary_exact_quantile(const midq_u16_summary *summary, double p, midq_method method, double *out);
midq_status midq_i32_summary_exact_quantile(const midq_i32_summary *summary, double p, midq_method method, double *out);
midq_status midq_u32_summary_exact_quantile(const midq_u32_summary *summary, double p, midq_method method, double *out);
midq_status midq_i64_summary_exact_quantile(const midq_i64_summary *summary, double p, midq_method method, double *out);
midq_status midq_u64_summary_exact_quantile(const midq_u64_summary *summary, double p, midq_method method, double *out);
midq_status midq_f32_summary_exact_quantile(const midq_f32_summary *summary, double p, midq_method method, double *out);
midq_status midq_f64_summary_exact_quantile(const midq_f64_summary *summary, double p, midq_method method, double *out);

/** The quantile by any method in fixed point, with no floating-point code, or
 * MIDQ_ERROR_APPROXIMATE if the summary is no longer exact. */
midq_status midq_i16_summary_exact_quantile_fixed(const midq_i16_summary *summary, midq_ratio p, midq_method method, midq_i16_fixed *out);
midq_status midq_u16_summary_exact_quantile_fixed(const midq_u16_summary *summary, midq_ratio p, midq_method method, midq_u16_fixed *out);
midq_status midq_i32_summary_exact_quantile_fixed(const midq_i32_summary *summary, midq_ratio p, midq_method method, midq_i32_fixed *out);
midq_status midq_u32_summary_exact_quantile_fixed(const midq_u32_summary *summary, midq_ratio p, midq_method method, midq_u32_fixed *out);
midq_status midq_i64_summary_exact_quantile_fixed(const midq_i64_summary *summary, midq_ratio p, midq_method method, midq_i64_fixed *out);
midq_status midq_u64_summary_exact_quantile_fixed(const midq_u64_summary *summary, midq_ratio p, midq_method method, midq_u64_fixed *out);

/** A share of the values: at least `least` and at most `most` out of `count`. */
typedef struct midq_share {
    uint64_t least;
    uint64_t most;
    uint64_t count;
} midq_share;

/** Bounds on the share at or below each of `count` values. Ascending ones take one pass over the knots. */
midq_status midq_i16_summary_cdfs(const midq_i16_summary *summary, const int16_t *values, size_t count, midq_share *out);
midq_status midq_u16_summary_cdfs(const midq_u16_summary *summary, const uint16_t *values, size_t count, midq_share *out);
midq_status midq_i32_summary_cdfs(const midq_i32_summary *summary, const int32_t *values, size_t count, midq_share *out);
midq_status midq_u32_summary_cdfs(const midq_u32_summary *summary, const uint32_t *values, size_t count, midq_share *out);
midq_status midq_i64_summary_cdfs(const midq_i64_summary *summary, const int64_t *values, size_t count, midq_share *out);
midq_status midq_u64_summary_cdfs(const midq_u64_summary *summary, const uint64_t *values, size_t count, midq_share *out);
midq_status midq_f32_summary_cdfs(const midq_f32_summary *summary, const float *values, size_t count, midq_share *out);
midq_status midq_f64_summary_cdfs(const midq_f64_summary *summary, const double *values, size_t count, midq_share *out);

/** Bounds on the share of values at or below `value`. */
midq_status midq_i16_summary_cdf(const midq_i16_summary *summary, int16_t value, midq_share *out);
midq_status midq_u16_summary_cdf(const midq_u16_summary *summary, uint16_t value, midq_share *out);
midq_status midq_i32_summary_cdf(const midq_i32_summary *summary, int32_t value, midq_share *out);
midq_status midq_u32_summary_cdf(const midq_u32_summary *summary, uint32_t value, midq_share *out);
midq_status midq_i64_summary_cdf(const midq_i64_summary *summary, int64_t value, midq_share *out);
midq_status midq_u64_summary_cdf(const midq_u64_summary *summary, uint64_t value, midq_share *out);
midq_status midq_f32_summary_cdf(const midq_f32_summary *summary, float value, midq_share *out);
midq_status midq_f64_summary_cdf(const midq_f64_summary *summary, double value, midq_share *out);

/** Bounds on the share of values strictly below `threshold`. */
midq_status midq_i16_summary_share_below(const midq_i16_summary *summary, int16_t threshold, midq_share *out);
midq_status midq_u16_summary_share_below(const midq_u16_summary *summary, uint16_t threshold, midq_share *out);
midq_status midq_i32_summary_share_below(const midq_i32_summary *summary, int32_t threshold, midq_share *out);
midq_status midq_u32_summary_share_below(const midq_u32_summary *summary, uint32_t threshold, midq_share *out);
midq_status midq_i64_summary_share_below(const midq_i64_summary *summary, int64_t threshold, midq_share *out);
midq_status midq_u64_summary_share_below(const midq_u64_summary *summary, uint64_t threshold, midq_share *out);
midq_status midq_f32_summary_share_below(const midq_f32_summary *summary, float threshold, midq_share *out);
midq_status midq_f64_summary_share_below(const midq_f64_summary *summary, double threshold, midq_share *out);

/** Bounds on the share of values strictly above `threshold`. */
midq_status midq_i16_summary_share_above(const midq_i16_summary *summary, int16_t threshold, midq_share *out);
midq_status midq_u16_summary_share_above(const midq_u16_summary *summary, uint16_t threshold, midq_share *out);
midq_status midq_i32_summary_share_above(const midq_i32_summary *summary, int32_t threshold, midq_share *out);
midq_status midq_u32_summary_share_above(const midq_u32_summary *summary, uint32_t threshold, midq_share *out);
midq_status midq_i64_summary_share_above(const midq_i64_summary *summary, int64_t threshold, midq_share *out);
midq_status midq_u64_summary_share_above(const midq_u64_summary *summary, uint64_t threshold, midq_share *out);
midq_status midq_f32_summary_share_above(const midq_f32_summary *summary, float threshold, midq_share *out);
midq_status midq_f64_summary_share_above(const midq_f64_summary *summary, double threshold, midq_share *out);

/** Bounds on the probability loss: the share strictly between `a` and `b`, in either order. */
midq_status midq_i16_summary_loss(const midq_i16_summary *summary, int16_t a, int16_t b, midq_share *out);
midq_status midq_u16_summary_loss(const midq_u16_summary *summary, uint16_t a, uint16_t b, midq_share *out);
midq_status midq_i32_summary_loss(const midq_i32_summary *summary, int32_t a, int32_t b, midq_share *out);
midq_status midq_u32_summary_loss(const midq_u32_summary *summary, uint32_t a, uint32_t b, midq_share *out);
midq_status midq_i64_summary_loss(const midq_i64_summary *summary, int64_t a, int64_t b, midq_share *out);
midq_status midq_u64_summary_loss(const midq_u64_summary *summary, uint64_t a, uint64_t b, midq_share *out);
midq_status midq_f32_summary_loss(const midq_f32_summary *summary, float a, float b, midq_share *out);
midq_status midq_f64_summary_loss(const midq_f64_summary *summary, double a, double b, midq_share *out);

/** lower <= the true mean <= upper, and value is the best estimate of it. */
typedef struct midq_mean {
    double value;
    double lower;
    double upper;
} midq_mean;

/** The mean, with bounds. It fails if a value is infinite. */
midq_status midq_i16_summary_mean(const midq_i16_summary *summary, midq_mean *out);
midq_status midq_u16_summary_mean(const midq_u16_summary *summary, midq_mean *out);
midq_status midq_i32_summary_mean(const midq_i32_summary *summary, midq_mean *out);
midq_status midq_u32_summary_mean(const midq_u32_summary *summary, midq_mean *out);
midq_status midq_i64_summary_mean(const midq_i64_summary *summary, midq_mean *out);
midq_status midq_u64_summary_mean(const midq_u64_summary *summary, midq_mean *out);
midq_status midq_f32_summary_mean(const midq_f32_summary *summary, midq_mean *out);
midq_status midq_f64_summary_mean(const midq_f64_summary *summary, midq_mean *out);

/** The quartile summary. Its `is_exact` tells whether it is an estimate. */
midq_status midq_i16_summary_quartiles(const midq_i16_summary *summary, midq_quartiles *out);
midq_status midq_u16_summary_quartiles(const midq_u16_summary *summary, midq_quartiles *out);
midq_status midq_i32_summary_quartiles(const midq_i32_summary *summary, midq_quartiles *out);
midq_status midq_u32_summary_quartiles(const midq_u32_summary *summary, midq_quartiles *out);
midq_status midq_i64_summary_quartiles(const midq_i64_summary *summary, midq_quartiles *out);
midq_status midq_u64_summary_quartiles(const midq_u64_summary *summary, midq_quartiles *out);
midq_status midq_f32_summary_quartiles(const midq_f32_summary *summary, midq_quartiles *out);
midq_status midq_f64_summary_quartiles(const midq_f64_summary *summary, midq_quartiles *out);

/** A value, with bounds on how many values are strictly below it and how many are at or below it. */
typedef struct midq_i16_knot {
    int16_t value;
    uint64_t least_below;
    uint64_t most_below;
    uint64_t least_through;
    uint64_t most_through;
} midq_i16_knot;
typedef struct midq_u16_knot { uint16_t value; uint64_t least_below; uint64_t most_below; uint64_t least_through; uint64_t most_through; } midq_u16_knot;
typedef struct midq_i32_knot { int32_t value; uint64_t least_below; uint64_t most_below; uint64_t least_through; uint64_t most_through; } midq_i32_knot;
typedef struct midq_u32_knot { uint32_t value; uint64_t least_below; uint64_t most_below; uint64_t least_through; uint64_t most_through; } midq_u32_knot;
typedef struct midq_i64_knot { int64_t value; uint64_t least_below; uint64_t most_below; uint64_t least_through; uint64_t most_through; } midq_i64_knot;
typedef struct midq_u64_knot { uint64_t value; uint64_t least_below; uint64_t most_below; uint64_t least_through; uint64_t most_through; } midq_u64_knot;
typedef struct midq_f32_knot { float value; uint64_t least_below; uint64_t most_below; uint64_t least_through; uint64_t most_through; } midq_f32_knot;
typedef struct midq_f64_knot { double value; uint64_t least_below; uint64_t most_below; uint64_t least_through; uint64_t most_through; } midq_f64_knot;

/** Copies out the knots in ascending order. midq_T_summary_info tells how many there are.
 * With room for fewer, but for the summary's capacity, it gives fewer, with wider bounds. */
midq_status midq_i16_summary_knots(const midq_i16_summary *summary, midq_i16_knot *out, size_t capacity, size_t *written);
midq_status midq_u16_summary_knots(const midq_u16_summary *summary, midq_u16_knot *out, size_t capacity, size_t *written);
midq_status midq_i32_summary_knots(const midq_i32_summary *summary, midq_i32_knot *out, size_t capacity, size_t *written);
midq_status midq_u32_summary_knots(const midq_u32_summary *summary, midq_u32_knot *out, size_t capacity, size_t *written);
midq_status midq_i64_summary_knots(const midq_i64_summary *summary, midq_i64_knot *out, size_t capacity, size_t *written);
midq_status midq_u64_summary_knots(const midq_u64_summary *summary, midq_u64_knot *out, size_t capacity, size_t *written);
midq_status midq_f32_summary_knots(const midq_f32_summary *summary, midq_f32_knot *out, size_t capacity, size_t *written);
midq_status midq_f64_summary_knots(const midq_f64_summary *summary, midq_f64_knot *out, size_t capacity, size_t *written);

/** Tabulates the sample that a summary stands for, into `storage` of MIDQ_T_COUNTS_BYTES(knots), so
 * that any analysis can take it. Its cdf is everywhere within `cdf_error` of the true one, which
 * is zero if the table is exact. The analyses do not carry that error into their results.
 * Storage for the summary's capacity is enough too, for a coarser table. */
midq_status midq_i16_distribution_from_summary(const midq_i16_summary *summary, void *storage, size_t bytes, midq_i16_distribution *out, double *cdf_error);
midq_status midq_u16_distribution_from_summary(const midq_u16_summary *summary, void *storage, size_t bytes, midq_u16_distribution *out, double *cdf_error);
midq_status midq_i32_distribution_from_summary(const midq_i32_summary *summary, void *storage, size_t bytes, midq_i32_distribution *out, double *cdf_error);
midq_status midq_u32_distribution_from_summary(const midq_u32_summary *summary, void *storage, size_t bytes, midq_u32_distribution *out, double *cdf_error);
midq_status midq_i64_distribution_from_summary(const midq_i64_summary *summary, void *storage, size_t bytes, midq_i64_distribution *out, double *cdf_error);
midq_status midq_u64_distribution_from_summary(const midq_u64_summary *summary, void *storage, size_t bytes, midq_u64_distribution *out, double *cdf_error);
midq_status midq_f32_distribution_from_summary(const midq_f32_summary *summary, void *storage, size_t bytes, midq_f32_distribution *out, double *cdf_error);
midq_status midq_f64_distribution_from_summary(const midq_f64_summary *summary, void *storage, size_t bytes, midq_f64_distribution *out, double *cdf_error);

/* ==== Payloads ==================================================================================================
 * docs/format.md describes the bytes. */

/** A budget in which any summary with this much storage is encoded without loss. */
#define MIDQ_I16_SUMMARY_ENCODED_BYTES(storage_bytes) \
    (48 + ((size_t)(storage_bytes) - 32) / (sizeof(int16_t) == 8 ? 16 : 12) * (sizeof(int16_t) + 14))
#define MIDQ_U16_SUMMARY_ENCODED_BYTES(storage_bytes) (48 + ((size_t)(storage_bytes) - 32) / (sizeof(uint16_t) == 8 ? 16 : 12) * (sizeof(uint16_t) + 14))
#define MIDQ_I32_SUMMARY_ENCODED_BYTES(storage_bytes) (48 + ((size_t)(storage_bytes) - 32) / (sizeof(int32_t) == 8 ? 16 : 12) * (sizeof(int32_t) + 14))
#define MIDQ_U32_SUMMARY_ENCODED_BYTES(storage_bytes) (48 + ((size_t)(storage_bytes) - 32) / (sizeof(uint32_t) == 8 ? 16 : 12) * (sizeof(uint32_t) + 14))
#define MIDQ_I64_SUMMARY_ENCODED_BYTES(storage_bytes) (48 + ((size_t)(storage_bytes) - 32) / (sizeof(int64_t) == 8 ? 16 : 12) * (sizeof(int64_t) + 14))
#define MIDQ_U64_SUMMARY_ENCODED_BYTES(storage_bytes) (48 + ((size_t)(storage_bytes) - 32) / (sizeof(uint64_t) == 8 ? 16 : 12) * (sizeof(uint64_t) + 14))
#define MIDQ_F32_SUMMARY_ENCODED_BYTES(storage_bytes) (48 + ((size_t)(storage_bytes) - 32) / (sizeof(float) == 8 ? 16 : 12) * (sizeof(float) + 14))
#define MIDQ_F64_SUMMARY_ENCODED_BYTES(storage_bytes) (48 + ((size_t)(storage_bytes) - 32) / (sizeof(double) == 8 ? 16 : 12) * (sizeof(double) + 14))
size_t midq_i16_summary_encoded_bytes(size_t storage_bytes);
size_t midq_u16_summary_encoded_bytes(size_t storage_bytes);
size_t midq_i32_summary_encoded_bytes(size_t storage_bytes);
size_t midq_u32_summary_encoded_bytes(size_t storage_bytes);
size_t midq_i64_summary_encoded_bytes(size_t storage_bytes);
size_t midq_u64_summary_encoded_bytes(size_t storage_bytes);
size_t midq_f32_summary_encoded_bytes(size_t storage_bytes);
size_t midq_f64_summary_encoded_bytes(size_t storage_bytes);

/** The least budget in which midq_T_summary_encode loses nothing. */
midq_status midq_i16_summary_encoded_len(const midq_i16_summary *summary, size_t *out);
midq_status midq_u16_summary_encoded_len(const midq_u16_summary *summary, size_t *out);
midq_status midq_i32_summary_encoded_len(const midq_i32_summary *summary, size_t *out);
midq_status midq_u32_summary_encoded_len(const midq_u32_summary *summary, size_t *out);
midq_status midq_i64_summary_encoded_len(const midq_i64_summary *summary, size_t *out);
midq_status midq_u64_summary_encoded_len(const midq_u64_summary *summary, size_t *out);
midq_status midq_f32_summary_encoded_len(const midq_f32_summary *summary, size_t *out);
midq_status midq_f64_summary_encoded_len(const midq_f64_summary *summary, size_t *out);

/** Merges an encoded summary of any size, with no second summary to decode it into. */
midq_status midq_i16_summary_merge_payload(midq_i16_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u16_summary_merge_payload(midq_u16_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_i32_summary_merge_payload(midq_i32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u32_summary_merge_payload(midq_u32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_i64_summary_merge_payload(midq_i64_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u64_summary_merge_payload(midq_u64_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_f32_summary_merge_payload(midq_f32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_f64_summary_merge_payload(midq_f64_summary *summary, const uint8_t *bytes, size_t len);

/** An element type: a `MIDQ_TYPE_` constant. */
typedef uint32_t midq_type;
#define MIDQ_TYPE_I16 UINT32_C(0)
#define MIDQ_TYPE_U16 UINT32_C(1)
#define MIDQ_TYPE_I32 UINT32_C(2)
#define MIDQ_TYPE_U32 UINT32_C(3)
#define MIDQ_TYPE_I64 UINT32_C(4)
#define MIDQ_TYPE_U64 UINT32_C(5)
#define MIDQ_TYPE_F32 UINT32_C(6)
#define MIDQ_TYPE_F64 UINT32_C(7)

/** What a payload holds. */
typedef struct midq_payload_info {
    /// How many values the summary had counted.
    uint64_t count;
    /// The least storage of a summary that can decode it.
    size_t storage_bytes;
    midq_type element_type;
    midq_focus focus;
    /// Whether nothing was given up to fit the budget.
    bool is_lossless;
} midq_payload_info;

/** Checks a whole payload, and tells its element type and the storage that decoding needs. */
midq_status midq_summary_inspect(const uint8_t *bytes, size_t len, midq_payload_info *out);

#ifdef MIDQ_HOSTED
/** Merges this many `payloads` into `summary`. They lie one after another in the `len` bytes, with
 * these `lengths`. `scratch` must be another summary, of any size, and is left as it is. A payload
 * that is refused adds nothing and does not fail the call: `statuses` gets the outcome of each. */
midq_status midq_i16_payloads_merge(midq_i16_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_i16_summary *scratch, midq_status *statuses);
midq_status midq_u16_payloads_merge(midq_u16_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_u16_summary *scratch, midq_status *statuses);
midq_status midq_i32_payloads_merge(midq_i32_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_i32_summary *scratch, midq_status *statuses);
midq_status midq_u32_payloads_merge(midq_u32_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_u32_summary *scratch, midq_status *statuses);
midq_status midq_i64_payloads_merge(midq_i64_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_i64_summary *scratch, midq_status *statuses);
midq_status midq_u64_payloads_merge(midq_u64_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_u64_summary *scratch, midq_status *statuses);
midq_status midq_f32_payloads_merge(midq_f32_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_f32_summary *scratch, midq_status *statuses);
midq_status midq_f64_payloads_merge(midq_f64_summary *summary, const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, midq_f64_summary *scratch, midq_status *statuses);

/** Decodes each payload, given as to midq_T_payloads_merge, into `scratch`, and writes its status. If
 * that is MIDQ_OK, it also writes its place in `counts`, and its row of `count` estimates at the probabilities `p`. */
midq_status midq_i16_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_i16_summary *scratch, midq_status *statuses, uint64_t *counts, midq_i16_estimate *out);
midq_status midq_u16_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_u16_summary *scratch, midq_status *statuses, uint64_t *counts, midq_u16_estimate *out);
midq_status midq_i32_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_i32_summary *scratch, midq_status *statuses, uint64_t *counts, midq_i32_estimate *out);
midq_status midq_u32_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_u32_summary *scratch, midq_status *statuses, uint64_t *counts, midq_u32_estimate *out);
midq_status midq_i64_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_i64_summary *scratch, midq_status *statuses, uint64_t *counts, midq_i64_estimate *out);
midq_status midq_u64_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_u64_summary *scratch, midq_status *statuses, uint64_t *counts, midq_u64_estimate *out);
midq_status midq_f32_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_f32_summary *scratch, midq_status *statuses, uint64_t *counts, midq_f32_estimate *out);
midq_status midq_f64_payloads_quantiles(const uint8_t *bytes, size_t len, const size_t *lengths, size_t payloads, const double *p, size_t count, midq_f64_summary *scratch, midq_status *statuses, uint64_t *counts, midq_f64_estimate *out);
#endif

/* ==== Very small uplinks ======================================================================================== */

/** As midq_T_summary_encode, with no checksum or element type, for links where each byte counts. An
 * hour of 12-bit readings fits in 11 bytes. Only an exact summary is written without loss. */
midq_status midq_i16_summary_encode_bare(const midq_i16_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u16_summary_encode_bare(const midq_u16_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_i32_summary_encode_bare(const midq_i32_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u32_summary_encode_bare(const midq_u32_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_i64_summary_encode_bare(const midq_i64_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u64_summary_encode_bare(const midq_u64_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_f32_summary_encode_bare(const midq_f32_summary *summary, uint8_t *out, size_t budget, size_t *written);
midq_status midq_f64_summary_encode_bare(const midq_f64_summary *summary, uint8_t *out, size_t budget, size_t *written);

/** As midq_T_summary_decode, for one bare payload. It cannot tell the element type, or damage that
 * leaves a payload of some other data. */
midq_status midq_i16_summary_decode_bare(midq_i16_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u16_summary_decode_bare(midq_u16_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_i32_summary_decode_bare(midq_i32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u32_summary_decode_bare(midq_u32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_i64_summary_decode_bare(midq_i64_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_u64_summary_decode_bare(midq_u64_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_f32_summary_decode_bare(midq_f32_summary *summary, const uint8_t *bytes, size_t len);
midq_status midq_f64_summary_decode_bare(midq_f64_summary *summary, const uint8_t *bytes, size_t len);

/** Writes a bare payload for each of the `channels` into at most `budget` bytes in all. Each gets what
 * its count and extremes need, and an equal part of the rest. For channels of several types, write a
 * frame for each type, one after another. */
midq_status midq_i16_frame_encode(const midq_i16_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u16_frame_encode(const midq_u16_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);
midq_status midq_i32_frame_encode(const midq_i32_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u32_frame_encode(const midq_u32_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);
midq_status midq_i64_frame_encode(const midq_i64_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);
midq_status midq_u64_frame_encode(const midq_u64_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);
midq_status midq_f32_frame_encode(const midq_f32_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);
midq_status midq_f64_frame_encode(const midq_f64_summary *const *summaries, size_t channels, uint8_t *out, size_t budget, size_t *written);

/** Checks a whole frame, whose `channels` have these `types`, and tells the `lengths` of their bare
 * payloads, which lie one after another. */
midq_status midq_frame_split(const uint8_t *bytes, size_t len, const midq_type *types, size_t channels, size_t *lengths);

/* ==== The last few periods ====================================================================================== */

/** Summarises the last few periods of a stream, such as 24 hours. It holds no pointers, so its storage
 * can be copied or kept across deep sleep. */
typedef struct midq_i16_rolling midq_i16_rolling;
typedef struct midq_u16_rolling midq_u16_rolling;
typedef struct midq_i32_rolling midq_i32_rolling;
typedef struct midq_u32_rolling midq_u32_rolling;
typedef struct midq_i64_rolling midq_i64_rolling;
typedef struct midq_u64_rolling midq_u64_rolling;
typedef struct midq_f32_rolling midq_f32_rolling;
typedef struct midq_f64_rolling midq_f64_rolling;

/** The storage of a rolling summary that gives each of its periods this many bytes, or a few more. */
#define MIDQ_I16_ROLLING_BYTES(periods, period_bytes) \
    (24 + 2 * (MIDQ_I16_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
#define MIDQ_U16_ROLLING_BYTES(periods, period_bytes) (24 + 2 * (MIDQ_U16_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
#define MIDQ_I32_ROLLING_BYTES(periods, period_bytes) (24 + 2 * (MIDQ_I32_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
#define MIDQ_U32_ROLLING_BYTES(periods, period_bytes) (24 + 2 * (MIDQ_U32_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
#define MIDQ_I64_ROLLING_BYTES(periods, period_bytes) (24 + 2 * (MIDQ_I64_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
#define MIDQ_U64_ROLLING_BYTES(periods, period_bytes) (24 + 2 * (MIDQ_U64_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
#define MIDQ_F32_ROLLING_BYTES(periods, period_bytes) (24 + 2 * (MIDQ_F32_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
#define MIDQ_F64_ROLLING_BYTES(periods, period_bytes) (24 + 2 * (MIDQ_F64_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
size_t midq_i16_rolling_bytes(size_t periods, size_t period_bytes);
size_t midq_u16_rolling_bytes(size_t periods, size_t period_bytes);
size_t midq_i32_rolling_bytes(size_t periods, size_t period_bytes);
size_t midq_u32_rolling_bytes(size_t periods, size_t period_bytes);
size_t midq_i64_rolling_bytes(size_t periods, size_t period_bytes);
size_t midq_u64_rolling_bytes(size_t periods, size_t period_bytes);
size_t midq_f32_rolling_bytes(size_t periods, size_t period_bytes);
size_t midq_f64_rolling_bytes(size_t periods, size_t period_bytes);

/** The most periods in a rolling summary. Ending one takes time in proportion to their number. */
#define MIDQ_ROLLING_MAX_PERIODS 65535

/** Makes a rolling summary of this many `periods` in `storage`, which is aligned to MIDQ_ALIGN. About
 * half of the bytes go to the periods, and each needs at least 16 + 2 * sizeof(element). More bytes give
 * narrower bounds. */
midq_status midq_i16_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_i16_rolling **out);
midq_status midq_u16_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_u16_rolling **out);
midq_status midq_i32_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_i32_rolling **out);
midq_status midq_u32_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_u32_rolling **out);
midq_status midq_i64_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_i64_rolling **out);
midq_status midq_u64_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_u64_rolling **out);
midq_status midq_f32_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_f32_rolling **out);
midq_status midq_f64_rolling_init(void *storage, size_t bytes, uint32_t periods, midq_focus focus, midq_f64_rolling **out);

/** The period in progress: a summary to push, extend or merge into. It lasts as long as the storage. */
midq_status midq_i16_rolling_current(midq_i16_rolling *rolling, midq_i16_summary **out);
midq_status midq_u16_rolling_current(midq_u16_rolling *rolling, midq_u16_summary **out);
midq_status midq_i32_rolling_current(midq_i32_rolling *rolling, midq_i32_summary **out);
midq_status midq_u32_rolling_current(midq_u32_rolling *rolling, midq_u32_summary **out);
midq_status midq_i64_rolling_current(midq_i64_rolling *rolling, midq_i64_summary **out);
midq_status midq_u64_rolling_current(midq_u64_rolling *rolling, midq_u64_summary **out);
midq_status midq_f32_rolling_current(midq_f32_rolling *rolling, midq_f32_summary **out);
midq_status midq_f64_rolling_current(midq_f64_rolling *rolling, midq_f64_summary **out);

/** Ends the period in progress, which may be empty: it joins the total, and the oldest leaves. */
midq_status midq_i16_rolling_end_period(midq_i16_rolling *rolling);
midq_status midq_u16_rolling_end_period(midq_u16_rolling *rolling);
midq_status midq_i32_rolling_end_period(midq_i32_rolling *rolling);
midq_status midq_u32_rolling_end_period(midq_u32_rolling *rolling);
midq_status midq_i64_rolling_end_period(midq_i64_rolling *rolling);
midq_status midq_u64_rolling_end_period(midq_u64_rolling *rolling);
midq_status midq_f32_rolling_end_period(midq_f32_rolling *rolling);
midq_status midq_f64_rolling_end_period(midq_f64_rolling *rolling);

/** The periods that have ended and not yet left: a summary to ask, merge or encode. It lasts as long as
 * the storage. */
midq_status midq_i16_rolling_total(const midq_i16_rolling *rolling, const midq_i16_summary **out);
midq_status midq_u16_rolling_total(const midq_u16_rolling *rolling, const midq_u16_summary **out);
midq_status midq_i32_rolling_total(const midq_i32_rolling *rolling, const midq_i32_summary **out);
midq_status midq_u32_rolling_total(const midq_u32_rolling *rolling, const midq_u32_summary **out);
midq_status midq_i64_rolling_total(const midq_i64_rolling *rolling, const midq_i64_summary **out);
midq_status midq_u64_rolling_total(const midq_u64_rolling *rolling, const midq_u64_summary **out);
midq_status midq_f32_rolling_total(const midq_f32_rolling *rolling, const midq_f32_summary **out);
midq_status midq_f64_rolling_total(const midq_f64_rolling *rolling, const midq_f64_summary **out);

/** Takes up a rolling summary whose storage was copied or kept through a sleep, with the checks of
 * midq_T_summary_attach. */
midq_status midq_i16_rolling_attach(void *storage, size_t bytes, midq_i16_rolling **out);
midq_status midq_u16_rolling_attach(void *storage, size_t bytes, midq_u16_rolling **out);
midq_status midq_i32_rolling_attach(void *storage, size_t bytes, midq_i32_rolling **out);
midq_status midq_u32_rolling_attach(void *storage, size_t bytes, midq_u32_rolling **out);
midq_status midq_i64_rolling_attach(void *storage, size_t bytes, midq_i64_rolling **out);
midq_status midq_u64_rolling_attach(void *storage, size_t bytes, midq_u64_rolling **out);
midq_status midq_f32_rolling_attach(void *storage, size_t bytes, midq_f32_rolling **out);
midq_status midq_f64_rolling_attach(void *storage, size_t bytes, midq_f64_rolling **out);

#ifdef __cplusplus
}
#endif

#endif
