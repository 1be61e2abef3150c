/* Distributions
 *
 * Many questions about one sample, histogram or table of counts.
 * The analyses of the later topics take a distribution too. docs/methods.md lists them.
 *
 * Sections:
 *   - First calls
 *   - Other sources
 *   - Collecting values one at a time
 *   - Quantiles
 *   - Probabilities
 *   - Moments
 *   - Probability loss
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         uint16_t codes[] = {512, 513, 512, 512, 900, 513, 512, 512, 513, 512};
 *         midq_u16_distribution readings;
 *         double median, share;
 *         if (midq_u16_distribution_from_unsorted(codes, 10, &readings) != MIDQ_OK) return 1;
 *         if (midq_u16_distribution_quantile(&readings, 0.5, MIDQ_METHOD_MID, &median) != MIDQ_OK) return 1;
 *         if (midq_u16_distribution_cdf(&readings, 513, &share) != MIDQ_OK) return 1;
 *         printf("mid-median %.2f; %g are at most 513\n", median, share);
 *     }
 *     // Prints: mid-median 512.44; 0.9 are at most 513
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_DISTRIBUTIONS_H
#define MIDQ_DISTRIBUTIONS_H

#include "arrays.h"
#include "basics.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** A checked view of sorted, counted or weighted values, made by a midq_T_distribution_from_ call.
 * It points to the array or storage that it was made from, which must stay as it is. It can be
 * copied. Its fields are private. */
typedef struct midq_i16_distribution {
    uint64_t count;
    const void *values;
    size_t len;
    uint32_t tag;
    int16_t first;
} midq_i16_distribution;
typedef struct midq_u16_distribution { uint64_t count; const void *values; size_t len; uint32_t tag; uint16_t first; } midq_u16_distribution;
typedef struct midq_i32_distribution { uint64_t count; const void *values; size_t len; uint32_t tag; int32_t first; } midq_i32_distribution;
typedef struct midq_u32_distribution { uint64_t count; const void *values; size_t len; uint32_t tag; uint32_t first; } midq_u32_distribution;
typedef struct midq_i64_distribution { uint64_t count; const void *values; size_t len; uint32_t tag; int64_t first; } midq_i64_distribution;
typedef struct midq_u64_distribution { uint64_t count; const void *values; size_t len; uint32_t tag; uint64_t first; } midq_u64_distribution;
typedef struct midq_f32_distribution { uint64_t count; const void *values; size_t len; uint32_t tag; float first; } midq_f32_distribution;
typedef struct midq_f64_distribution { uint64_t count; const void *values; size_t len; uint32_t tag; double first; } midq_f64_distribution;

/** Sorts `data` in place and views it. */
midq_status midq_i16_distribution_from_unsorted(int16_t *data, size_t len, midq_i16_distribution *out);
midq_status midq_u16_distribution_from_unsorted(uint16_t *data, size_t len, midq_u16_distribution *out);
midq_status midq_i32_distribution_from_unsorted(int32_t *data, size_t len, midq_i32_distribution *out);
midq_status midq_u32_distribution_from_unsorted(uint32_t *data, size_t len, midq_u32_distribution *out);
midq_status midq_i64_distribution_from_unsorted(int64_t *data, size_t len, midq_i64_distribution *out);
midq_status midq_u64_distribution_from_unsorted(uint64_t *data, size_t len, midq_u64_distribution *out);
midq_status midq_f32_distribution_from_unsorted(float *data, size_t len, midq_f32_distribution *out);
midq_status midq_f64_distribution_from_unsorted(double *data, size_t len, midq_f64_distribution *out);

/** The quantile at `p`. Real weights allow the left, right and mid methods. */
midq_status midq_i16_distribution_quantile(const midq_i16_distribution *distribution, double p, midq_method method, double *out);
midq_status midq_u16_distribution_quantile(const midq_u16_distribution *distribution, double p, midq_method method, double *out);
midq_status midq_i32_distribution_quantile(const midq_i32_distribution *distribution, double p, midq_method method, double *out);
midq_status midq_u32_distribution_quantile(const midq_u32_distribution *distribution, double p, midq_method method, double *out);
midq_status midq_i64_distribution_quantile(const midq_i64_distribution *distribution, double p, midq_method method, double *out);
midq_status midq_u64_distribution_quantile(const midq_u64_distribution *distribution, double p, midq_method method, double *out);
midq_status midq_f32_distribution_quantile(const midq_f32_distribution *distribution, double p, midq_method method, double *out);
midq_status midq_f64_distribution_quantile(const midq_f64_distribution *distribution, double p, midq_method method, double *out);

/** The probability of a value at or below `value`. */
midq_status midq_i16_distribution_cdf(const midq_i16_distribution *distribution, int16_t value, double *out);
midq_status midq_u16_distribution_cdf(const midq_u16_distribution *distribution, uint16_t value, double *out);
midq_status midq_i32_distribution_cdf(const midq_i32_distribution *distribution, int32_t value, double *out);
midq_status midq_u32_distribution_cdf(const midq_u32_distribution *distribution, uint32_t value, double *out);
midq_status midq_i64_distribution_cdf(const midq_i64_distribution *distribution, int64_t value, double *out);
midq_status midq_u64_distribution_cdf(const midq_u64_distribution *distribution, uint64_t value, double *out);
midq_status midq_f32_distribution_cdf(const midq_f32_distribution *distribution, float value, double *out);
midq_status midq_f64_distribution_cdf(const midq_f64_distribution *distribution, double value, double *out);

/* ==== Other sources =============================================================================================
 * A summary gives one through midq_T_distribution_from_summary. */

/** Views `data`, after checking in one pass that it is sorted. */
midq_status midq_i16_distribution_from_sorted(const int16_t *data, size_t len, midq_i16_distribution *out);
midq_status midq_u16_distribution_from_sorted(const uint16_t *data, size_t len, midq_u16_distribution *out);
midq_status midq_i32_distribution_from_sorted(const int32_t *data, size_t len, midq_i32_distribution *out);
midq_status midq_u32_distribution_from_sorted(const uint32_t *data, size_t len, midq_u32_distribution *out);
midq_status midq_i64_distribution_from_sorted(const int64_t *data, size_t len, midq_i64_distribution *out);
midq_status midq_u64_distribution_from_sorted(const uint64_t *data, size_t len, midq_u64_distribution *out);
midq_status midq_f32_distribution_from_sorted(const float *data, size_t len, midq_f32_distribution *out);
midq_status midq_f64_distribution_from_sorted(const double *data, size_t len, midq_f64_distribution *out);

/** Views an ADC histogram in place: bins[i] counts the value first + i. A query scans the bins. */
midq_status midq_i16_distribution_from_histogram(int16_t first, const uint32_t *bins, size_t len, midq_i16_distribution *out);
midq_status midq_u16_distribution_from_histogram(uint16_t first, const uint32_t *bins, size_t len, midq_u16_distribution *out);
midq_status midq_i32_distribution_from_histogram(int32_t first, const uint32_t *bins, size_t len, midq_i32_distribution *out);
midq_status midq_u32_distribution_from_histogram(uint32_t first, const uint32_t *bins, size_t len, midq_u32_distribution *out);
midq_status midq_i64_distribution_from_histogram(int64_t first, const uint32_t *bins, size_t len, midq_i64_distribution *out);
midq_status midq_u64_distribution_from_histogram(uint64_t first, const uint32_t *bins, size_t len, midq_u64_distribution *out);

/** The storage that midq_T_distribution_from_counts needs for this many pairs. */
#define MIDQ_I16_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_U16_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_I32_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_U32_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_I64_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_U64_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_F32_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_F64_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
size_t midq_i16_counts_bytes(size_t pairs);
size_t midq_u16_counts_bytes(size_t pairs);
size_t midq_i32_counts_bytes(size_t pairs);
size_t midq_u32_counts_bytes(size_t pairs);
size_t midq_i64_counts_bytes(size_t pairs);
size_t midq_u64_counts_bytes(size_t pairs);
size_t midq_f32_counts_bytes(size_t pairs);
size_t midq_f64_counts_bytes(size_t pairs);

/** Tabulates (value, count) pairs, in any order, into `storage` of MIDQ_T_COUNTS_BYTES(len).
 * Every query then answers as the expanded sample would. */
midq_status midq_i16_distribution_from_counts(const int16_t *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_i16_distribution *out);
midq_status midq_u16_distribution_from_counts(const uint16_t *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_u16_distribution *out);
midq_status midq_i32_distribution_from_counts(const int32_t *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_i32_distribution *out);
midq_status midq_u32_distribution_from_counts(const uint32_t *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_u32_distribution *out);
midq_status midq_i64_distribution_from_counts(const int64_t *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_i64_distribution *out);
midq_status midq_u64_distribution_from_counts(const uint64_t *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_u64_distribution *out);
midq_status midq_f32_distribution_from_counts(const float *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_f32_distribution *out);
midq_status midq_f64_distribution_from_counts(const double *values, const uint64_t *counts, size_t len, void *storage, size_t bytes, midq_f64_distribution *out);

/** The storage that midq_T_distribution_from_weights needs for this many pairs. */
#define MIDQ_I16_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
#define MIDQ_U16_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
#define MIDQ_I32_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
#define MIDQ_U32_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
#define MIDQ_I64_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
#define MIDQ_U64_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
#define MIDQ_F32_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
#define MIDQ_F64_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
size_t midq_i16_weights_bytes(size_t pairs);
size_t midq_u16_weights_bytes(size_t pairs);
size_t midq_i32_weights_bytes(size_t pairs);
size_t midq_u32_weights_bytes(size_t pairs);
size_t midq_i64_weights_bytes(size_t pairs);
size_t midq_u64_weights_bytes(size_t pairs);
size_t midq_f32_weights_bytes(size_t pairs);
size_t midq_f64_weights_bytes(size_t pairs);

/** Tabulates (value, weight) pairs, in any order, into `storage` of MIDQ_T_WEIGHTS_BYTES(len).
 * Methods that need a sample size refuse the result. */
midq_status midq_i16_distribution_from_weights(const int16_t *values, const double *weights, size_t len, void *storage, size_t bytes, midq_i16_distribution *out);
midq_status midq_u16_distribution_from_weights(const uint16_t *values, const double *weights, size_t len, void *storage, size_t bytes, midq_u16_distribution *out);
midq_status midq_i32_distribution_from_weights(const int32_t *values, const double *weights, size_t len, void *storage, size_t bytes, midq_i32_distribution *out);
midq_status midq_u32_distribution_from_weights(const uint32_t *values, const double *weights, size_t len, void *storage, size_t bytes, midq_u32_distribution *out);
midq_status midq_i64_distribution_from_weights(const int64_t *values, const double *weights, size_t len, void *storage, size_t bytes, midq_i64_distribution *out);
midq_status midq_u64_distribution_from_weights(const uint64_t *values, const double *weights, size_t len, void *storage, size_t bytes, midq_u64_distribution *out);
midq_status midq_f32_distribution_from_weights(const float *values, const double *weights, size_t len, void *storage, size_t bytes, midq_f32_distribution *out);
midq_status midq_f64_distribution_from_weights(const double *values, const double *weights, size_t len, void *storage, size_t bytes, midq_f64_distribution *out);

/* ==== Collecting values one at a time =========================================================================== */

/** Collects values up to a fixed capacity. It holds no pointers, so its storage can be copied. */
typedef struct midq_i16_sample midq_i16_sample;
typedef struct midq_u16_sample midq_u16_sample;
typedef struct midq_i32_sample midq_i32_sample;
typedef struct midq_u32_sample midq_u32_sample;
typedef struct midq_i64_sample midq_i64_sample;
typedef struct midq_u64_sample midq_u64_sample;
typedef struct midq_f32_sample midq_f32_sample;
typedef struct midq_f64_sample midq_f64_sample;

/** The storage that a sample of this capacity needs. */
#define MIDQ_I16_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(int16_t))
#define MIDQ_U16_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(uint16_t))
#define MIDQ_I32_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(int32_t))
#define MIDQ_U32_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(uint32_t))
#define MIDQ_I64_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(int64_t))
#define MIDQ_U64_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(uint64_t))
#define MIDQ_F32_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(float))
#define MIDQ_F64_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(double))
size_t midq_i16_sample_bytes(size_t capacity);
size_t midq_u16_sample_bytes(size_t capacity);
size_t midq_i32_sample_bytes(size_t capacity);
size_t midq_u32_sample_bytes(size_t capacity);
size_t midq_i64_sample_bytes(size_t capacity);
size_t midq_u64_sample_bytes(size_t capacity);
size_t midq_f32_sample_bytes(size_t capacity);
size_t midq_f64_sample_bytes(size_t capacity);

/** Makes an empty sample in `storage`, of MIDQ_T_SAMPLE_BYTES(capacity). */
midq_status midq_i16_sample_init(void *storage, size_t bytes, midq_i16_sample **out);
midq_status midq_u16_sample_init(void *storage, size_t bytes, midq_u16_sample **out);
midq_status midq_i32_sample_init(void *storage, size_t bytes, midq_i32_sample **out);
midq_status midq_u32_sample_init(void *storage, size_t bytes, midq_u32_sample **out);
midq_status midq_i64_sample_init(void *storage, size_t bytes, midq_i64_sample **out);
midq_status midq_u64_sample_init(void *storage, size_t bytes, midq_u64_sample **out);
midq_status midq_f32_sample_init(void *storage, size_t bytes, midq_f32_sample **out);
midq_status midq_f64_sample_init(void *storage, size_t bytes, midq_f64_sample **out);

/** Adds a value, unless it is NaN or the sample is full. */
midq_status midq_i16_sample_push(midq_i16_sample *sample, int16_t value);
midq_status midq_u16_sample_push(midq_u16_sample *sample, uint16_t value);
midq_status midq_i32_sample_push(midq_i32_sample *sample, int32_t value);
midq_status midq_u32_sample_push(midq_u32_sample *sample, uint32_t value);
midq_status midq_i64_sample_push(midq_i64_sample *sample, int64_t value);
midq_status midq_u64_sample_push(midq_u64_sample *sample, uint64_t value);
midq_status midq_f32_sample_push(midq_f32_sample *sample, float value);
midq_status midq_f64_sample_push(midq_f64_sample *sample, double value);

/** Adds all the values or, on an error, none. */
midq_status midq_i16_sample_extend(midq_i16_sample *sample, const int16_t *data, size_t len);
midq_status midq_u16_sample_extend(midq_u16_sample *sample, const uint16_t *data, size_t len);
midq_status midq_i32_sample_extend(midq_i32_sample *sample, const int32_t *data, size_t len);
midq_status midq_u32_sample_extend(midq_u32_sample *sample, const uint32_t *data, size_t len);
midq_status midq_i64_sample_extend(midq_i64_sample *sample, const int64_t *data, size_t len);
midq_status midq_u64_sample_extend(midq_u64_sample *sample, const uint64_t *data, size_t len);
midq_status midq_f32_sample_extend(midq_f32_sample *sample, const float *data, size_t len);
midq_status midq_f64_sample_extend(midq_f64_sample *sample, const double *data, size_t len);

/** Removes every value. */
midq_status midq_i16_sample_reset(midq_i16_sample *sample);
midq_status midq_u16_sample_reset(midq_u16_sample *sample);
midq_status midq_i32_sample_reset(midq_i32_sample *sample);
midq_status midq_u32_sample_reset(midq_u32_sample *sample);
midq_status midq_i64_sample_reset(midq_i64_sample *sample);
midq_status midq_u64_sample_reset(midq_u64_sample *sample);
midq_status midq_f32_sample_reset(midq_f32_sample *sample);
midq_status midq_f64_sample_reset(midq_f64_sample *sample);

/** The values, for any call that takes an array. */
midq_status midq_i16_sample_values(midq_i16_sample *sample, int16_t **data, size_t *len);
midq_status midq_u16_sample_values(midq_u16_sample *sample, uint16_t **data, size_t *len);
midq_status midq_i32_sample_values(midq_i32_sample *sample, int32_t **data, size_t *len);
midq_status midq_u32_sample_values(midq_u32_sample *sample, uint32_t **data, size_t *len);
midq_status midq_i64_sample_values(midq_i64_sample *sample, int64_t **data, size_t *len);
midq_status midq_u64_sample_values(midq_u64_sample *sample, uint64_t **data, size_t *len);
midq_status midq_f32_sample_values(midq_f32_sample *sample, float **data, size_t *len);
midq_status midq_f64_sample_values(midq_f64_sample *sample, double **data, size_t *len);

/** Sorts the values and views them. The view lasts until the sample is reset or reordered. */
midq_status midq_i16_distribution_from_sample(midq_i16_sample *sample, midq_i16_distribution *out);
midq_status midq_u16_distribution_from_sample(midq_u16_sample *sample, midq_u16_distribution *out);
midq_status midq_i32_distribution_from_sample(midq_i32_sample *sample, midq_i32_distribution *out);
midq_status midq_u32_distribution_from_sample(midq_u32_sample *sample, midq_u32_distribution *out);
midq_status midq_i64_distribution_from_sample(midq_i64_sample *sample, midq_i64_distribution *out);
midq_status midq_u64_distribution_from_sample(midq_u64_sample *sample, midq_u64_distribution *out);
midq_status midq_f32_distribution_from_sample(midq_f32_sample *sample, midq_f32_distribution *out);
midq_status midq_f64_distribution_from_sample(midq_f64_sample *sample, midq_f64_distribution *out);

/* ==== Quantiles ================================================================================================= */

/** The quantile as one of the values, by the left, right, HF1 or HF3 method. */
midq_status midq_i16_distribution_quantile_element(const midq_i16_distribution *distribution, double p, midq_method method, int16_t *out);
midq_status midq_u16_distribution_quantile_element(const midq_u16_distribution *distribution, double p, midq_method method, uint16_t *out);
midq_status midq_i32_distribution_quantile_element(const midq_i32_distribution *distribution, double p, midq_method method, int32_t *out);
midq_status midq_u32_distribution_quantile_element(const midq_u32_distribution *distribution, double p, midq_method method, uint32_t *out);
midq_status midq_i64_distribution_quantile_element(const midq_i64_distribution *distribution, double p, midq_method method, int64_t *out);
midq_status midq_u64_distribution_quantile_element(const midq_u64_distribution *distribution, double p, midq_method method, uint64_t *out);
midq_status midq_f32_distribution_quantile_element(const midq_f32_distribution *distribution, double p, midq_method method, float *out);
midq_status midq_f64_distribution_quantile_element(const midq_f64_distribution *distribution, double p, midq_method method, double *out);

/** The quantile at an exact ratio. */
midq_status midq_i16_distribution_quantile_ratio(const midq_i16_distribution *distribution, midq_ratio p, midq_method method, double *out);
midq_status midq_u16_distribution_quantile_ratio(const midq_u16_distribution *distribution, midq_ratio p, midq_method method, double *out);
midq_status midq_i32_distribution_quantile_ratio(const midq_i32_distribution *distribution, midq_ratio p, midq_method method, double *out);
midq_status midq_u32_distribution_quantile_ratio(const midq_u32_distribution *distribution, midq_ratio p, midq_method method, double *out);
midq_status midq_i64_distribution_quantile_ratio(const midq_i64_distribution *distribution, midq_ratio p, midq_method method, double *out);
midq_status midq_u64_distribution_quantile_ratio(const midq_u64_distribution *distribution, midq_ratio p, midq_method method, double *out);
midq_status midq_f32_distribution_quantile_ratio(const midq_f32_distribution *distribution, midq_ratio p, midq_method method, double *out);
midq_status midq_f64_distribution_quantile_ratio(const midq_f64_distribution *distribution, midq_ratio p, midq_method method, double *out);

/** The quantile of counted data in fixed point, with no floating-point code. */
midq_status midq_i16_distribution_quantile_fixed(const midq_i16_distribution *distribution, midq_ratio p, midq_method method, midq_i16_fixed *out);
midq_status midq_u16_distribution_quantile_fixed(const midq_u16_distribution *distribution, midq_ratio p, midq_method method, midq_u16_fixed *out);
midq_status midq_i32_distribution_quantile_fixed(const midq_i32_distribution *distribution, midq_ratio p, midq_method method, midq_i32_fixed *out);
midq_status midq_u32_distribution_quantile_fixed(const midq_u32_distribution *distribution, midq_ratio p, midq_method method, midq_u32_fixed *out);
midq_status midq_i64_distribution_quantile_fixed(const midq_i64_distribution *distribution, midq_ratio p, midq_method method, midq_i64_fixed *out);
midq_status midq_u64_distribution_quantile_fixed(const midq_u64_distribution *distribution, midq_ratio p, midq_method method, midq_u64_fixed *out);

/** The quantile on the line through each value at its midq_plotting_position for `a`. */
midq_status midq_i16_distribution_quantile_by_position(const midq_i16_distribution *distribution, double p, double a, double *out);
midq_status midq_u16_distribution_quantile_by_position(const midq_u16_distribution *distribution, double p, double a, double *out);
midq_status midq_i32_distribution_quantile_by_position(const midq_i32_distribution *distribution, double p, double a, double *out);
midq_status midq_u32_distribution_quantile_by_position(const midq_u32_distribution *distribution, double p, double a, double *out);
midq_status midq_i64_distribution_quantile_by_position(const midq_i64_distribution *distribution, double p, double a, double *out);
midq_status midq_u64_distribution_quantile_by_position(const midq_u64_distribution *distribution, double p, double a, double *out);
midq_status midq_f32_distribution_quantile_by_position(const midq_f32_distribution *distribution, double p, double a, double *out);
midq_status midq_f64_distribution_quantile_by_position(const midq_f64_distribution *distribution, double p, double a, double *out);

/** The left or right quantile with the data in descending order. Any decreasing map takes it to the
 * same quantile of the mapped data. */
midq_status midq_i16_distribution_quantile_from_top(const midq_i16_distribution *distribution, double p, midq_method method, int16_t *out);
midq_status midq_u16_distribution_quantile_from_top(const midq_u16_distribution *distribution, double p, midq_method method, uint16_t *out);
midq_status midq_i32_distribution_quantile_from_top(const midq_i32_distribution *distribution, double p, midq_method method, int32_t *out);
midq_status midq_u32_distribution_quantile_from_top(const midq_u32_distribution *distribution, double p, midq_method method, uint32_t *out);
midq_status midq_i64_distribution_quantile_from_top(const midq_i64_distribution *distribution, double p, midq_method method, int64_t *out);
midq_status midq_u64_distribution_quantile_from_top(const midq_u64_distribution *distribution, double p, midq_method method, uint64_t *out);
midq_status midq_f32_distribution_quantile_from_top(const midq_f32_distribution *distribution, double p, midq_method method, float *out);
midq_status midq_f64_distribution_quantile_from_top(const midq_f64_distribution *distribution, double p, midq_method method, double *out);

/** The quartile summary. */
midq_status midq_i16_distribution_quartiles(const midq_i16_distribution *distribution, midq_quartiles *out);
midq_status midq_u16_distribution_quartiles(const midq_u16_distribution *distribution, midq_quartiles *out);
midq_status midq_i32_distribution_quartiles(const midq_i32_distribution *distribution, midq_quartiles *out);
midq_status midq_u32_distribution_quartiles(const midq_u32_distribution *distribution, midq_quartiles *out);
midq_status midq_i64_distribution_quartiles(const midq_i64_distribution *distribution, midq_quartiles *out);
midq_status midq_u64_distribution_quartiles(const midq_u64_distribution *distribution, midq_quartiles *out);
midq_status midq_f32_distribution_quartiles(const midq_f32_distribution *distribution, midq_quartiles *out);
midq_status midq_f64_distribution_quartiles(const midq_f64_distribution *distribution, midq_quartiles *out);

/** The mass strictly beyond each fence: counts for counted data, else weights. */
typedef struct midq_outliers {
    double low;
    double high;
} midq_outliers;

/** How much of the distribution lies strictly beyond the fences of `quartiles`. */
midq_status midq_i16_distribution_outliers(const midq_i16_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);
midq_status midq_u16_distribution_outliers(const midq_u16_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);
midq_status midq_i32_distribution_outliers(const midq_i32_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);
midq_status midq_u32_distribution_outliers(const midq_u32_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);
midq_status midq_i64_distribution_outliers(const midq_i64_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);
midq_status midq_u64_distribution_outliers(const midq_u64_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);
midq_status midq_f32_distribution_outliers(const midq_f32_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);
midq_status midq_f64_distribution_outliers(const midq_f64_distribution *distribution, const midq_quartiles *quartiles, midq_outliers *out);

/* ==== Probabilities ============================================================================================= */

/** The probability of a value strictly above `value`, accurate even where the cdf rounds to 1. */
midq_status midq_i16_distribution_survival(const midq_i16_distribution *distribution, int16_t value, double *out);
midq_status midq_u16_distribution_survival(const midq_u16_distribution *distribution, uint16_t value, double *out);
midq_status midq_i32_distribution_survival(const midq_i32_distribution *distribution, int32_t value, double *out);
midq_status midq_u32_distribution_survival(const midq_u32_distribution *distribution, uint32_t value, double *out);
midq_status midq_i64_distribution_survival(const midq_i64_distribution *distribution, int64_t value, double *out);
midq_status midq_u64_distribution_survival(const midq_u64_distribution *distribution, uint64_t value, double *out);
midq_status midq_f32_distribution_survival(const midq_f32_distribution *distribution, float value, double *out);
midq_status midq_f64_distribution_survival(const midq_f64_distribution *distribution, double value, double *out);

/** The probability of a value strictly below `value`. */
midq_status midq_i16_distribution_cdf_below(const midq_i16_distribution *distribution, int16_t value, double *out);
midq_status midq_u16_distribution_cdf_below(const midq_u16_distribution *distribution, uint16_t value, double *out);
midq_status midq_i32_distribution_cdf_below(const midq_i32_distribution *distribution, int32_t value, double *out);
midq_status midq_u32_distribution_cdf_below(const midq_u32_distribution *distribution, uint32_t value, double *out);
midq_status midq_i64_distribution_cdf_below(const midq_i64_distribution *distribution, int64_t value, double *out);
midq_status midq_u64_distribution_cdf_below(const midq_u64_distribution *distribution, uint64_t value, double *out);
midq_status midq_f32_distribution_cdf_below(const midq_f32_distribution *distribution, float value, double *out);
midq_status midq_f64_distribution_cdf_below(const midq_f64_distribution *distribution, double value, double *out);

/** The probability of exactly `value`. */
midq_status midq_i16_distribution_pmf(const midq_i16_distribution *distribution, int16_t value, double *out);
midq_status midq_u16_distribution_pmf(const midq_u16_distribution *distribution, uint16_t value, double *out);
midq_status midq_i32_distribution_pmf(const midq_i32_distribution *distribution, int32_t value, double *out);
midq_status midq_u32_distribution_pmf(const midq_u32_distribution *distribution, uint32_t value, double *out);
midq_status midq_i64_distribution_pmf(const midq_i64_distribution *distribution, int64_t value, double *out);
midq_status midq_u64_distribution_pmf(const midq_u64_distribution *distribution, uint64_t value, double *out);
midq_status midq_f32_distribution_pmf(const midq_f32_distribution *distribution, float value, double *out);
midq_status midq_f64_distribution_pmf(const midq_f64_distribution *distribution, double value, double *out);

/** Parzen's mid-distribution: the cdf, counting half the mass at `value` itself. */
midq_status midq_i16_distribution_mid_cdf(const midq_i16_distribution *distribution, int16_t value, double *out);
midq_status midq_u16_distribution_mid_cdf(const midq_u16_distribution *distribution, uint16_t value, double *out);
midq_status midq_i32_distribution_mid_cdf(const midq_i32_distribution *distribution, int32_t value, double *out);
midq_status midq_u32_distribution_mid_cdf(const midq_u32_distribution *distribution, uint32_t value, double *out);
midq_status midq_i64_distribution_mid_cdf(const midq_i64_distribution *distribution, int64_t value, double *out);
midq_status midq_u64_distribution_mid_cdf(const midq_u64_distribution *distribution, uint64_t value, double *out);
midq_status midq_f32_distribution_mid_cdf(const midq_f32_distribution *distribution, float value, double *out);
midq_status midq_f64_distribution_mid_cdf(const midq_f64_distribution *distribution, double value, double *out);

/** Parzen's continuous cdf, the inverse of the mid-quantile. */
midq_status midq_i16_distribution_continuous_cdf(const midq_i16_distribution *distribution, double value, double *out);
midq_status midq_u16_distribution_continuous_cdf(const midq_u16_distribution *distribution, double value, double *out);
midq_status midq_i32_distribution_continuous_cdf(const midq_i32_distribution *distribution, double value, double *out);
midq_status midq_u32_distribution_continuous_cdf(const midq_u32_distribution *distribution, double value, double *out);
midq_status midq_i64_distribution_continuous_cdf(const midq_i64_distribution *distribution, double value, double *out);
midq_status midq_u64_distribution_continuous_cdf(const midq_u64_distribution *distribution, double value, double *out);
midq_status midq_f32_distribution_continuous_cdf(const midq_f32_distribution *distribution, double value, double *out);
midq_status midq_f64_distribution_continuous_cdf(const midq_f64_distribution *distribution, double value, double *out);

/** Writes the mid-distribution of each of `count` values. Under their own distribution, that is
 * (average rank - 1/2) / n. */
midq_status midq_i16_distribution_mid_transform(const midq_i16_distribution *distribution, const int16_t *values, size_t count, double *out);
midq_status midq_u16_distribution_mid_transform(const midq_u16_distribution *distribution, const uint16_t *values, size_t count, double *out);
midq_status midq_i32_distribution_mid_transform(const midq_i32_distribution *distribution, const int32_t *values, size_t count, double *out);
midq_status midq_u32_distribution_mid_transform(const midq_u32_distribution *distribution, const uint32_t *values, size_t count, double *out);
midq_status midq_i64_distribution_mid_transform(const midq_i64_distribution *distribution, const int64_t *values, size_t count, double *out);
midq_status midq_u64_distribution_mid_transform(const midq_u64_distribution *distribution, const uint64_t *values, size_t count, double *out);
midq_status midq_f32_distribution_mid_transform(const midq_f32_distribution *distribution, const float *values, size_t count, double *out);
midq_status midq_f64_distribution_mid_transform(const midq_f64_distribution *distribution, const double *values, size_t count, double *out);

/* ==== Moments =================================================================================================== */

/** The number of observations. Real weights have none. */
midq_status midq_i16_distribution_count(const midq_i16_distribution *distribution, uint64_t *out);
midq_status midq_u16_distribution_count(const midq_u16_distribution *distribution, uint64_t *out);
midq_status midq_i32_distribution_count(const midq_i32_distribution *distribution, uint64_t *out);
midq_status midq_u32_distribution_count(const midq_u32_distribution *distribution, uint64_t *out);
midq_status midq_i64_distribution_count(const midq_i64_distribution *distribution, uint64_t *out);
midq_status midq_u64_distribution_count(const midq_u64_distribution *distribution, uint64_t *out);
midq_status midq_f32_distribution_count(const midq_f32_distribution *distribution, uint64_t *out);
midq_status midq_f64_distribution_count(const midq_f64_distribution *distribution, uint64_t *out);

/** The mean. */
midq_status midq_i16_distribution_mean(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_mean(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_mean(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_mean(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_mean(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_mean(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_mean(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_mean(const midq_f64_distribution *distribution, double *out);

/** The variance, with divisor n. */
midq_status midq_i16_distribution_variance(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_variance(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_variance(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_variance(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_variance(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_variance(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_variance(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_variance(const midq_f64_distribution *distribution, double *out);

/** The variance, with divisor n - 1. */
midq_status midq_i16_distribution_adjusted_variance(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_adjusted_variance(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_adjusted_variance(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_adjusted_variance(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_adjusted_variance(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_adjusted_variance(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_adjusted_variance(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_adjusted_variance(const midq_f64_distribution *distribution, double *out);

/** The variance of the mid-distribution transform, whose mean is always 1/2. */
midq_status midq_i16_distribution_mid_transform_variance(const midq_i16_distribution *distribution, double *out);
midq_status midq_u16_distribution_mid_transform_variance(const midq_u16_distribution *distribution, double *out);
midq_status midq_i32_distribution_mid_transform_variance(const midq_i32_distribution *distribution, double *out);
midq_status midq_u32_distribution_mid_transform_variance(const midq_u32_distribution *distribution, double *out);
midq_status midq_i64_distribution_mid_transform_variance(const midq_i64_distribution *distribution, double *out);
midq_status midq_u64_distribution_mid_transform_variance(const midq_u64_distribution *distribution, double *out);
midq_status midq_f32_distribution_mid_transform_variance(const midq_f32_distribution *distribution, double *out);
midq_status midq_f64_distribution_mid_transform_variance(const midq_f64_distribution *distribution, double *out);

/* ==== Probability loss ========================================================================================== */

/** Probability loss: the probability strictly between `a` and `b`, in either order. */
midq_status midq_i16_distribution_loss(const midq_i16_distribution *distribution, int16_t a, int16_t b, double *out);
midq_status midq_u16_distribution_loss(const midq_u16_distribution *distribution, uint16_t a, uint16_t b, double *out);
midq_status midq_i32_distribution_loss(const midq_i32_distribution *distribution, int32_t a, int32_t b, double *out);
midq_status midq_u32_distribution_loss(const midq_u32_distribution *distribution, uint32_t a, uint32_t b, double *out);
midq_status midq_i64_distribution_loss(const midq_i64_distribution *distribution, int64_t a, int64_t b, double *out);
midq_status midq_u64_distribution_loss(const midq_u64_distribution *distribution, uint64_t a, uint64_t b, double *out);
midq_status midq_f32_distribution_loss(const midq_f32_distribution *distribution, float a, float b, double *out);
midq_status midq_f64_distribution_loss(const midq_f64_distribution *distribution, double a, double b, double *out);

/** The loss, plus `penalty` if `a` and `b` differ. */
midq_status midq_i16_distribution_penalised_loss(const midq_i16_distribution *distribution, int16_t a, int16_t b, double penalty, double *out);
midq_status midq_u16_distribution_penalised_loss(const midq_u16_distribution *distribution, uint16_t a, uint16_t b, double penalty, double *out);
midq_status midq_i32_distribution_penalised_loss(const midq_i32_distribution *distribution, int32_t a, int32_t b, double penalty, double *out);
midq_status midq_u32_distribution_penalised_loss(const midq_u32_distribution *distribution, uint32_t a, uint32_t b, double penalty, double *out);
midq_status midq_i64_distribution_penalised_loss(const midq_i64_distribution *distribution, int64_t a, int64_t b, double penalty, double *out);
midq_status midq_u64_distribution_penalised_loss(const midq_u64_distribution *distribution, uint64_t a, uint64_t b, double penalty, double *out);
midq_status midq_f32_distribution_penalised_loss(const midq_f32_distribution *distribution, float a, float b, double penalty, double *out);
midq_status midq_f64_distribution_penalised_loss(const midq_f64_distribution *distribution, double a, double b, double penalty, double *out);

/** The mean penalised loss between two independent draws. */
midq_status midq_i16_distribution_mean_loss(const midq_i16_distribution *distribution, double penalty, double *out);
midq_status midq_u16_distribution_mean_loss(const midq_u16_distribution *distribution, double penalty, double *out);
midq_status midq_i32_distribution_mean_loss(const midq_i32_distribution *distribution, double penalty, double *out);
midq_status midq_u32_distribution_mean_loss(const midq_u32_distribution *distribution, double penalty, double *out);
midq_status midq_i64_distribution_mean_loss(const midq_i64_distribution *distribution, double penalty, double *out);
midq_status midq_u64_distribution_mean_loss(const midq_u64_distribution *distribution, double penalty, double *out);
midq_status midq_f32_distribution_mean_loss(const midq_f32_distribution *distribution, double penalty, double *out);
midq_status midq_f64_distribution_mean_loss(const midq_f64_distribution *distribution, double penalty, double *out);

/** The loss between an estimate and the left quantile at `p`. */
midq_status midq_i16_distribution_quantile_loss(const midq_i16_distribution *distribution, double estimate, double p, double *out);
midq_status midq_u16_distribution_quantile_loss(const midq_u16_distribution *distribution, double estimate, double p, double *out);
midq_status midq_i32_distribution_quantile_loss(const midq_i32_distribution *distribution, double estimate, double p, double *out);
midq_status midq_u32_distribution_quantile_loss(const midq_u32_distribution *distribution, double estimate, double p, double *out);
midq_status midq_i64_distribution_quantile_loss(const midq_i64_distribution *distribution, double estimate, double p, double *out);
midq_status midq_u64_distribution_quantile_loss(const midq_u64_distribution *distribution, double estimate, double p, double *out);
midq_status midq_f32_distribution_quantile_loss(const midq_f32_distribution *distribution, double estimate, double p, double *out);
midq_status midq_f64_distribution_quantile_loss(const midq_f64_distribution *distribution, double estimate, double p, double *out);

/** How far `p` is from the probabilities at which `estimate` is a quantile. */
midq_status midq_i16_distribution_rank_error(const midq_i16_distribution *distribution, double estimate, double p, double *out);
midq_status midq_u16_distribution_rank_error(const midq_u16_distribution *distribution, double estimate, double p, double *out);
midq_status midq_i32_distribution_rank_error(const midq_i32_distribution *distribution, double estimate, double p, double *out);
midq_status midq_u32_distribution_rank_error(const midq_u32_distribution *distribution, double estimate, double p, double *out);
midq_status midq_i64_distribution_rank_error(const midq_i64_distribution *distribution, double estimate, double p, double *out);
midq_status midq_u64_distribution_rank_error(const midq_u64_distribution *distribution, double estimate, double p, double *out);
midq_status midq_f32_distribution_rank_error(const midq_f32_distribution *distribution, double estimate, double p, double *out);
midq_status midq_f64_distribution_rank_error(const midq_f64_distribution *distribution, double estimate, double p, double *out);

#ifdef __cplusplus
}
#endif

#endif
