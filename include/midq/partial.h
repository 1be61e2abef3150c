/* Partial data
 *
 * Quantiles of data that is on many machines, too large to keep, or incomplete.
 * The guides are docs/cluster.md and docs/coarsening.md.
 *
 * Sections:
 *   - An exact quantile from a second pass
 *   - Missing and bad readings
 *   - Keeping one value in many
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         int32_t received[] = {10, 20, 30, 40, 50, 60, 70};
 *         const uint64_t lost = 2;
 *         midq_i32_distribution readings;
 *         midq_i32_bracket median;
 *         if (midq_i32_distribution_from_unsorted(received, 7, &readings) != MIDQ_OK) return 1;
 *         if (midq_i32_distribution_quantile_with_missing(&readings, lost, 0.5, &median) != MIDQ_OK) return 1;
 *         printf("the median of all nine is from %ld to %ld\n", (long)median.lower, (long)median.upper);
 *     }
 *     // Prints: the median of all nine is from 30 to 50
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_PARTIAL_H
#define MIDQ_PARTIAL_H

#include "basics.h"
#include "distributions.h"
#include "prelude.h"
#include "summary.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== An exact quantile from a second pass ======================================================================
 * Summarise every partition and merge the summaries. Then plan, scan each partition again, and ask. */

#ifdef MIDQ_HOSTED
/** The counts of a second pass over a summary's data. Copy a plan to each partition, or send its
 * fields there; only midq changes them. */
typedef struct midq_i16_second_pass {
    /// How many values the summary counted.
    uint64_t count;
    /// The most values that all partitions together gather.
    uint64_t room;
    /// How many values have been scanned.
    uint64_t seen;
    /// How many of them were strictly below the lower bound.
    uint64_t below;
    /// How many were strictly between the bounds.
    uint64_t gathered;
    /// How many were equal to each mark.
    uint64_t ties[4];
    /// The nearest value seen below the bounds, the two bounds, and the nearest seen above them.
    int16_t marks[4];
    /// Tells a pass of this element type from other memory.
    uint32_t tag;
} midq_i16_second_pass;
typedef struct midq_u16_second_pass { uint64_t count; uint64_t room; uint64_t seen; uint64_t below; uint64_t gathered; uint64_t ties[4]; uint16_t marks[4]; uint32_t tag; } midq_u16_second_pass;
typedef struct midq_i32_second_pass { uint64_t count; uint64_t room; uint64_t seen; uint64_t below; uint64_t gathered; uint64_t ties[4]; int32_t marks[4]; uint32_t tag; } midq_i32_second_pass;
typedef struct midq_u32_second_pass { uint64_t count; uint64_t room; uint64_t seen; uint64_t below; uint64_t gathered; uint64_t ties[4]; uint32_t marks[4]; uint32_t tag; } midq_u32_second_pass;
typedef struct midq_i64_second_pass { uint64_t count; uint64_t room; uint64_t seen; uint64_t below; uint64_t gathered; uint64_t ties[4]; int64_t marks[4]; uint32_t tag; } midq_i64_second_pass;
typedef struct midq_u64_second_pass { uint64_t count; uint64_t room; uint64_t seen; uint64_t below; uint64_t gathered; uint64_t ties[4]; uint64_t marks[4]; uint32_t tag; } midq_u64_second_pass;
typedef struct midq_f32_second_pass { uint64_t count; uint64_t room; uint64_t seen; uint64_t below; uint64_t gathered; uint64_t ties[4]; float marks[4]; uint32_t tag; } midq_f32_second_pass;
typedef struct midq_f64_second_pass { uint64_t count; uint64_t room; uint64_t seen; uint64_t below; uint64_t gathered; uint64_t ties[4]; double marks[4]; uint32_t tag; } midq_f64_second_pass;

/** Plans a second pass over the data behind `summary`, for its exact quantile at `p`. */
midq_status midq_i16_second_pass_plan(const midq_i16_summary *summary, double p, midq_method method, midq_i16_second_pass *out);
midq_status midq_u16_second_pass_plan(const midq_u16_summary *summary, double p, midq_method method, midq_u16_second_pass *out);
midq_status midq_i32_second_pass_plan(const midq_i32_summary *summary, double p, midq_method method, midq_i32_second_pass *out);
midq_status midq_u32_second_pass_plan(const midq_u32_summary *summary, double p, midq_method method, midq_u32_second_pass *out);
midq_status midq_i64_second_pass_plan(const midq_i64_summary *summary, double p, midq_method method, midq_i64_second_pass *out);
midq_status midq_u64_second_pass_plan(const midq_u64_summary *summary, double p, midq_method method, midq_u64_second_pass *out);
midq_status midq_f32_second_pass_plan(const midq_f32_summary *summary, double p, midq_method method, midq_f32_second_pass *out);
midq_status midq_f64_second_pass_plan(const midq_f64_summary *summary, double p, midq_method method, midq_f64_second_pass *out);

/** Counts a partition, and writes its values that are strictly between the bounds to `out`, to be
 * kept in any order. A `capacity` of `len` or of `pass->room` is enough. A failure may have written
 * to `out` too. */
midq_status midq_i16_second_pass_scan(midq_i16_second_pass *pass, const int16_t *data, size_t len, int16_t *out, size_t capacity, size_t *written);
midq_status midq_u16_second_pass_scan(midq_u16_second_pass *pass, const uint16_t *data, size_t len, uint16_t *out, size_t capacity, size_t *written);
midq_status midq_i32_second_pass_scan(midq_i32_second_pass *pass, const int32_t *data, size_t len, int32_t *out, size_t capacity, size_t *written);
midq_status midq_u32_second_pass_scan(midq_u32_second_pass *pass, const uint32_t *data, size_t len, uint32_t *out, size_t capacity, size_t *written);
midq_status midq_i64_second_pass_scan(midq_i64_second_pass *pass, const int64_t *data, size_t len, int64_t *out, size_t capacity, size_t *written);
midq_status midq_u64_second_pass_scan(midq_u64_second_pass *pass, const uint64_t *data, size_t len, uint64_t *out, size_t capacity, size_t *written);
midq_status midq_f32_second_pass_scan(midq_f32_second_pass *pass, const float *data, size_t len, float *out, size_t capacity, size_t *written);
midq_status midq_f64_second_pass_scan(midq_f64_second_pass *pass, const double *data, size_t len, double *out, size_t capacity, size_t *written);

/** Adds the counts of other partitions, scanned under the same plan. */
midq_status midq_i16_second_pass_merge(midq_i16_second_pass *pass, const midq_i16_second_pass *other);
midq_status midq_u16_second_pass_merge(midq_u16_second_pass *pass, const midq_u16_second_pass *other);
midq_status midq_i32_second_pass_merge(midq_i32_second_pass *pass, const midq_i32_second_pass *other);
midq_status midq_u32_second_pass_merge(midq_u32_second_pass *pass, const midq_u32_second_pass *other);
midq_status midq_i64_second_pass_merge(midq_i64_second_pass *pass, const midq_i64_second_pass *other);
midq_status midq_u64_second_pass_merge(midq_u64_second_pass *pass, const midq_u64_second_pass *other);
midq_status midq_f32_second_pass_merge(midq_f32_second_pass *pass, const midq_f32_second_pass *other);
midq_status midq_f64_second_pass_merge(midq_f64_second_pass *pass, const midq_f64_second_pass *other);

/** The exact quantile that was planned. `between` holds all the values gathered, and is sorted.
 * It is MIDQ_ERROR_DIFFERENT_DATA if the pass has seen more or fewer values than the summary did,
 * or values whose quantile is outside the bounds. */
midq_status midq_i16_second_pass_quantile(const midq_i16_second_pass *pass, int16_t *between, size_t len, double p, midq_method method, double *out);
midq_status midq_u16_second_pass_quantile(const midq_u16_second_pass *pass, uint16_t *between, size_t len, double p, midq_method method, double *out);
midq_status midq_i32_second_pass_quantile(const midq_i32_second_pass *pass, int32_t *between, size_t len, double p, midq_method method, double *out);
midq_status midq_u32_second_pass_quantile(const midq_u32_second_pass *pass, uint32_t *between, size_t len, double p, midq_method method, double *out);
midq_status midq_i64_second_pass_quantile(const midq_i64_second_pass *pass, int64_t *between, size_t len, double p, midq_method method, double *out);
midq_status midq_u64_second_pass_quantile(const midq_u64_second_pass *pass, uint64_t *between, size_t len, double p, midq_method method, double *out);
midq_status midq_f32_second_pass_quantile(const midq_f32_second_pass *pass, float *between, size_t len, double p, midq_method method, double *out);
midq_status midq_f64_second_pass_quantile(const midq_f64_second_pass *pass, double *between, size_t len, double p, midq_method method, double *out);

/** As midq_T_second_pass_quantile, as one of the values, by the left, right, HF1 or HF3 method. */
midq_status midq_i16_second_pass_quantile_element(const midq_i16_second_pass *pass, int16_t *between, size_t len, double p, midq_method method, int16_t *out);
midq_status midq_u16_second_pass_quantile_element(const midq_u16_second_pass *pass, uint16_t *between, size_t len, double p, midq_method method, uint16_t *out);
midq_status midq_i32_second_pass_quantile_element(const midq_i32_second_pass *pass, int32_t *between, size_t len, double p, midq_method method, int32_t *out);
midq_status midq_u32_second_pass_quantile_element(const midq_u32_second_pass *pass, uint32_t *between, size_t len, double p, midq_method method, uint32_t *out);
midq_status midq_i64_second_pass_quantile_element(const midq_i64_second_pass *pass, int64_t *between, size_t len, double p, midq_method method, int64_t *out);
midq_status midq_u64_second_pass_quantile_element(const midq_u64_second_pass *pass, uint64_t *between, size_t len, double p, midq_method method, uint64_t *out);
midq_status midq_f32_second_pass_quantile_element(const midq_f32_second_pass *pass, float *between, size_t len, double p, midq_method method, float *out);
midq_status midq_f64_second_pass_quantile_element(const midq_f64_second_pass *pass, double *between, size_t len, double p, midq_method method, double *out);
#endif

/* ==== Missing and bad readings ================================================================================== */

/** An estimate of a quantile, with what is certain about it. */
typedef struct midq_i16_bracket {
    /// The estimate is a true quantile for some probability from lowest_level to highest_level.
    double lowest_level;
    double highest_level;
    /// At least the estimate's rank error, and so its loss.
    double rank_error;
    int16_t value;
    /// lower <= the true quantile <= upper.
    int16_t lower;
    int16_t upper;
    /// False if the data sets no limit on that side. The bound is then the type's extreme.
    bool has_lower;
    bool has_upper;
} midq_i16_bracket;
typedef struct midq_u16_bracket { double lowest_level; double highest_level; double rank_error; uint16_t value; uint16_t lower; uint16_t upper; bool has_lower; bool has_upper; } midq_u16_bracket;
typedef struct midq_i32_bracket { double lowest_level; double highest_level; double rank_error; int32_t value; int32_t lower; int32_t upper; bool has_lower; bool has_upper; } midq_i32_bracket;
typedef struct midq_u32_bracket { double lowest_level; double highest_level; double rank_error; uint32_t value; uint32_t lower; uint32_t upper; bool has_lower; bool has_upper; } midq_u32_bracket;
typedef struct midq_i64_bracket { double lowest_level; double highest_level; double rank_error; int64_t value; int64_t lower; int64_t upper; bool has_lower; bool has_upper; } midq_i64_bracket;
typedef struct midq_u64_bracket { double lowest_level; double highest_level; double rank_error; uint64_t value; uint64_t lower; uint64_t upper; bool has_lower; bool has_upper; } midq_u64_bracket;
typedef struct midq_f32_bracket { double lowest_level; double highest_level; double rank_error; float value; float lower; float upper; bool has_lower; bool has_upper; } midq_f32_bracket;
typedef struct midq_f64_bracket { double lowest_level; double highest_level; double rank_error; double value; double lower; double upper; bool has_lower; bool has_upper; } midq_f64_bracket;

/** The left quantile, with bounds on that of the data together with `missing` more readings of any
 * values. */
midq_status midq_i16_distribution_quantile_with_missing(const midq_i16_distribution *distribution, uint64_t missing, double p, midq_i16_bracket *out);
midq_status midq_u16_distribution_quantile_with_missing(const midq_u16_distribution *distribution, uint64_t missing, double p, midq_u16_bracket *out);
midq_status midq_i32_distribution_quantile_with_missing(const midq_i32_distribution *distribution, uint64_t missing, double p, midq_i32_bracket *out);
midq_status midq_u32_distribution_quantile_with_missing(const midq_u32_distribution *distribution, uint64_t missing, double p, midq_u32_bracket *out);
midq_status midq_i64_distribution_quantile_with_missing(const midq_i64_distribution *distribution, uint64_t missing, double p, midq_i64_bracket *out);
midq_status midq_u64_distribution_quantile_with_missing(const midq_u64_distribution *distribution, uint64_t missing, double p, midq_u64_bracket *out);
midq_status midq_f32_distribution_quantile_with_missing(const midq_f32_distribution *distribution, uint64_t missing, double p, midq_f32_bracket *out);
midq_status midq_f64_distribution_quantile_with_missing(const midq_f64_distribution *distribution, uint64_t missing, double p, midq_f64_bracket *out);

/** The left quantile, with bounds on that of what is left once `bad` of the readings, whichever
 * they are, have been taken out. */
midq_status midq_i16_distribution_quantile_with_contaminated(const midq_i16_distribution *distribution, uint64_t bad, double p, midq_i16_bracket *out);
midq_status midq_u16_distribution_quantile_with_contaminated(const midq_u16_distribution *distribution, uint64_t bad, double p, midq_u16_bracket *out);
midq_status midq_i32_distribution_quantile_with_contaminated(const midq_i32_distribution *distribution, uint64_t bad, double p, midq_i32_bracket *out);
midq_status midq_u32_distribution_quantile_with_contaminated(const midq_u32_distribution *distribution, uint64_t bad, double p, midq_u32_bracket *out);
midq_status midq_i64_distribution_quantile_with_contaminated(const midq_i64_distribution *distribution, uint64_t bad, double p, midq_i64_bracket *out);
midq_status midq_u64_distribution_quantile_with_contaminated(const midq_u64_distribution *distribution, uint64_t bad, double p, midq_u64_bracket *out);
midq_status midq_f32_distribution_quantile_with_contaminated(const midq_f32_distribution *distribution, uint64_t bad, double p, midq_f32_bracket *out);
midq_status midq_f64_distribution_quantile_with_contaminated(const midq_f64_distribution *distribution, uint64_t bad, double p, midq_f64_bracket *out);

/* ==== Keeping one value in many ================================================================================= */

/** Keeps one value in every `stride` of data that is read a block at a time. It holds no pointers,
 * so its storage can be copied. */
typedef struct midq_i16_coarsening midq_i16_coarsening;
typedef struct midq_u16_coarsening midq_u16_coarsening;
typedef struct midq_i32_coarsening midq_i32_coarsening;
typedef struct midq_u32_coarsening midq_u32_coarsening;
typedef struct midq_i64_coarsening midq_i64_coarsening;
typedef struct midq_u64_coarsening midq_u64_coarsening;
typedef struct midq_f32_coarsening midq_f32_coarsening;
typedef struct midq_f64_coarsening midq_f64_coarsening;

/** The storage of a coarsening that keeps this many values: at most the count over the stride. */
#define MIDQ_I16_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(int16_t))
#define MIDQ_U16_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(uint16_t))
#define MIDQ_I32_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(int32_t))
#define MIDQ_U32_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(uint32_t))
#define MIDQ_I64_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(int64_t))
#define MIDQ_U64_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(uint64_t))
#define MIDQ_F32_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(float))
#define MIDQ_F64_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(double))
size_t midq_i16_coarsening_bytes(size_t kept);
size_t midq_u16_coarsening_bytes(size_t kept);
size_t midq_i32_coarsening_bytes(size_t kept);
size_t midq_u32_coarsening_bytes(size_t kept);
size_t midq_i64_coarsening_bytes(size_t kept);
size_t midq_u64_coarsening_bytes(size_t kept);
size_t midq_f32_coarsening_bytes(size_t kept);
size_t midq_f64_coarsening_bytes(size_t kept);

/** Makes an empty coarsening in `storage`, of MIDQ_T_COARSENING_BYTES(kept). */
midq_status midq_i16_coarsening_init(void *storage, size_t bytes, size_t stride, midq_i16_coarsening **out);
midq_status midq_u16_coarsening_init(void *storage, size_t bytes, size_t stride, midq_u16_coarsening **out);
midq_status midq_i32_coarsening_init(void *storage, size_t bytes, size_t stride, midq_i32_coarsening **out);
midq_status midq_u32_coarsening_init(void *storage, size_t bytes, size_t stride, midq_u32_coarsening **out);
midq_status midq_i64_coarsening_init(void *storage, size_t bytes, size_t stride, midq_i64_coarsening **out);
midq_status midq_u64_coarsening_init(void *storage, size_t bytes, size_t stride, midq_u64_coarsening **out);
midq_status midq_f32_coarsening_init(void *storage, size_t bytes, size_t stride, midq_f32_coarsening **out);
midq_status midq_f64_coarsening_init(void *storage, size_t bytes, size_t stride, midq_f64_coarsening **out);

/** Sorts a block of `data` and keeps the values whose ranks are multiples of the stride, except
 * the greatest. */
midq_status midq_i16_coarsening_add_block(midq_i16_coarsening *coarsening, int16_t *data, size_t len);
midq_status midq_u16_coarsening_add_block(midq_u16_coarsening *coarsening, uint16_t *data, size_t len);
midq_status midq_i32_coarsening_add_block(midq_i32_coarsening *coarsening, int32_t *data, size_t len);
midq_status midq_u32_coarsening_add_block(midq_u32_coarsening *coarsening, uint32_t *data, size_t len);
midq_status midq_i64_coarsening_add_block(midq_i64_coarsening *coarsening, int64_t *data, size_t len);
midq_status midq_u64_coarsening_add_block(midq_u64_coarsening *coarsening, uint64_t *data, size_t len);
midq_status midq_f32_coarsening_add_block(midq_f32_coarsening *coarsening, float *data, size_t len);
midq_status midq_f64_coarsening_add_block(midq_f64_coarsening *coarsening, double *data, size_t len);

/** Adds the blocks of another coarsening with the same stride. */
midq_status midq_i16_coarsening_merge(midq_i16_coarsening *coarsening, const midq_i16_coarsening *other);
midq_status midq_u16_coarsening_merge(midq_u16_coarsening *coarsening, const midq_u16_coarsening *other);
midq_status midq_i32_coarsening_merge(midq_i32_coarsening *coarsening, const midq_i32_coarsening *other);
midq_status midq_u32_coarsening_merge(midq_u32_coarsening *coarsening, const midq_u32_coarsening *other);
midq_status midq_i64_coarsening_merge(midq_i64_coarsening *coarsening, const midq_i64_coarsening *other);
midq_status midq_u64_coarsening_merge(midq_u64_coarsening *coarsening, const midq_u64_coarsening *other);
midq_status midq_f32_coarsening_merge(midq_f32_coarsening *coarsening, const midq_f32_coarsening *other);
midq_status midq_f64_coarsening_merge(midq_f64_coarsening *coarsening, const midq_f64_coarsening *other);

/** How many values have been read. */
midq_status midq_i16_coarsening_count(const midq_i16_coarsening *coarsening, uint64_t *out);
midq_status midq_u16_coarsening_count(const midq_u16_coarsening *coarsening, uint64_t *out);
midq_status midq_i32_coarsening_count(const midq_i32_coarsening *coarsening, uint64_t *out);
midq_status midq_u32_coarsening_count(const midq_u32_coarsening *coarsening, uint64_t *out);
midq_status midq_i64_coarsening_count(const midq_i64_coarsening *coarsening, uint64_t *out);
midq_status midq_u64_coarsening_count(const midq_u64_coarsening *coarsening, uint64_t *out);
midq_status midq_f32_coarsening_count(const midq_f32_coarsening *coarsening, uint64_t *out);
midq_status midq_f64_coarsening_count(const midq_f64_coarsening *coarsening, uint64_t *out);

/** Copies out the values kept, which may be none, in ascending order. It sorts them as
 * midq_T_coarsening_quantile does. */
midq_status midq_i16_coarsening_kept(midq_i16_coarsening *coarsening, int16_t *out, size_t capacity, size_t *written);
midq_status midq_u16_coarsening_kept(midq_u16_coarsening *coarsening, uint16_t *out, size_t capacity, size_t *written);
midq_status midq_i32_coarsening_kept(midq_i32_coarsening *coarsening, int32_t *out, size_t capacity, size_t *written);
midq_status midq_u32_coarsening_kept(midq_u32_coarsening *coarsening, uint32_t *out, size_t capacity, size_t *written);
midq_status midq_i64_coarsening_kept(midq_i64_coarsening *coarsening, int64_t *out, size_t capacity, size_t *written);
midq_status midq_u64_coarsening_kept(midq_u64_coarsening *coarsening, uint64_t *out, size_t capacity, size_t *written);
midq_status midq_f32_coarsening_kept(midq_f32_coarsening *coarsening, float *out, size_t capacity, size_t *written);
midq_status midq_f64_coarsening_kept(midq_f64_coarsening *coarsening, double *out, size_t capacity, size_t *written);

/** The left or right quantile of the values kept, with bounds on that of all the data. It sorts
 * the values kept, if a block has come since they last were. */
midq_status midq_i16_coarsening_quantile(midq_i16_coarsening *coarsening, double p, midq_method method, midq_i16_bracket *out);
midq_status midq_u16_coarsening_quantile(midq_u16_coarsening *coarsening, double p, midq_method method, midq_u16_bracket *out);
midq_status midq_i32_coarsening_quantile(midq_i32_coarsening *coarsening, double p, midq_method method, midq_i32_bracket *out);
midq_status midq_u32_coarsening_quantile(midq_u32_coarsening *coarsening, double p, midq_method method, midq_u32_bracket *out);
midq_status midq_i64_coarsening_quantile(midq_i64_coarsening *coarsening, double p, midq_method method, midq_i64_bracket *out);
midq_status midq_u64_coarsening_quantile(midq_u64_coarsening *coarsening, double p, midq_method method, midq_u64_bracket *out);
midq_status midq_f32_coarsening_quantile(midq_f32_coarsening *coarsening, double p, midq_method method, midq_f32_bracket *out);
midq_status midq_f64_coarsening_quantile(midq_f64_coarsening *coarsening, double p, midq_method method, midq_f64_bracket *out);

/** Writes the best summary of `count` values, in ascending order. Their left quantile has a loss
 * of at most 1 / (2 count). */
midq_status midq_i16_distribution_best_points(const midq_i16_distribution *distribution, int16_t *out, size_t count);
midq_status midq_u16_distribution_best_points(const midq_u16_distribution *distribution, uint16_t *out, size_t count);
midq_status midq_i32_distribution_best_points(const midq_i32_distribution *distribution, int32_t *out, size_t count);
midq_status midq_u32_distribution_best_points(const midq_u32_distribution *distribution, uint32_t *out, size_t count);
midq_status midq_i64_distribution_best_points(const midq_i64_distribution *distribution, int64_t *out, size_t count);
midq_status midq_u64_distribution_best_points(const midq_u64_distribution *distribution, uint64_t *out, size_t count);
midq_status midq_f32_distribution_best_points(const midq_f32_distribution *distribution, float *out, size_t count);
midq_status midq_f64_distribution_best_points(const midq_f64_distribution *distribution, double *out, size_t count);

#ifdef __cplusplus
}
#endif

#endif
