/* Drift
 *
 * How far later readings have moved from earlier ones.
 * The guide is docs/drift.md.
 *
 * Sections:
 *   - First calls
 *   - On a small chip
 *   - With exact data
 *   - Between floats and doubles
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     static MIDQ_STORAGE(monday, MIDQ_U16_SUMMARY_BYTES(32));
 *     static MIDQ_STORAGE(tuesday, MIDQ_U16_SUMMARY_BYTES(32));
 *
 *     int main(void) {
 *         midq_u16_summary *before, *after;
 *         if (midq_u16_summary_init(monday, sizeof monday, MIDQ_FOCUS_EVEN, &before) != MIDQ_OK) return 1;
 *         if (midq_u16_summary_init(tuesday, sizeof tuesday, MIDQ_FOCUS_EVEN, &after) != MIDQ_OK) return 1;
 *         for (int i = 0; i < 1000; i++) {
 *             if (midq_u16_summary_push(before, 500 + i % 10) != MIDQ_OK) return 1;
 *             if (midq_u16_summary_push(after, 503 + i % 10) != MIDQ_OK) return 1;
 *         }
 *
 *         midq_u16_drift drift;
 *         if (midq_u16_drift_summaries(before, after, NULL, 0, 0.1, &drift) != MIDQ_OK) return 1;
 *         if (drift.verdict == MIDQ_VERDICT_DRIFTED) printf("drifted by at least %g codes\n", drift.shift.lower);
 *     }
 *     // Prints: drifted by at least 3 codes
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_DRIFT_H
#define MIDQ_DRIFT_H

#include "basics.h"
#include "distributions.h"
#include "prelude.h"
#include "summary.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** How a measure of drift compares with a threshold: a `MIDQ_VERDICT_` constant. */
typedef uint32_t midq_verdict;
#define MIDQ_VERDICT_NOT_DRIFTED UINT32_C(0)  /**< It is certainly at or below the threshold. */
#define MIDQ_VERDICT_DRIFTED     UINT32_C(1)  /**< It is certainly above the threshold. */
#define MIDQ_VERDICT_CANNOT_TELL UINT32_C(2)  /**< The summaries are too coarse to say. Exact data never gives this. */

/** Which way the readings moved: a `MIDQ_DIRECTION_` constant. */
typedef int32_t midq_direction;
#define MIDQ_DIRECTION_DOWN INT32_C(-1)  /**< The later readings are lower. */
#define MIDQ_DIRECTION_NONE INT32_C(0)   /**< No movement is certain. */
#define MIDQ_DIRECTION_UP   INT32_C(1)   /**< The later readings are higher. */

/** How later readings differ from earlier ones. Each interval contains the value for the original
 * readings, and is a single value if both sides are exact. */
typedef struct midq_i16_drift {
    /// The Kolmogorov-Smirnov distance: the greatest change in the share above any one value.
    midq_interval distance;
    /// Hosseini's SQD over the levels.
    midq_interval sup;
    /// Hosseini's IQD over the levels, not divided by their length.
    midq_interval integral;
    /// The greatest distance that a left quantile at the levels has moved, in the readings' units.
    midq_interval shift;
    /// The quantile at this level has moved at least from shift_from to shift_to, which are
    /// shift.lower apart. All three are 0 if shift_direction is MIDQ_DIRECTION_NONE.
    double shift_level;
    int16_t shift_from;
    int16_t shift_to;
    midq_direction shift_direction;
    /// The share above this value has changed by at least distance.lower. It is 0 if direction is
    /// MIDQ_DIRECTION_NONE.
    int16_t place;
    midq_direction direction;
    /// How the distance compares with the threshold.
    midq_verdict verdict;
} midq_i16_drift;
typedef struct midq_u16_drift { midq_interval distance; midq_interval sup; midq_interval integral; midq_interval shift; double shift_level; uint16_t shift_from; uint16_t shift_to; midq_direction shift_direction; uint16_t place; midq_direction direction; midq_verdict verdict; } midq_u16_drift;
typedef struct midq_i32_drift { midq_interval distance; midq_interval sup; midq_interval integral; midq_interval shift; double shift_level; int32_t shift_from; int32_t shift_to; midq_direction shift_direction; int32_t place; midq_direction direction; midq_verdict verdict; } midq_i32_drift;
typedef struct midq_u32_drift { midq_interval distance; midq_interval sup; midq_interval integral; midq_interval shift; double shift_level; uint32_t shift_from; uint32_t shift_to; midq_direction shift_direction; uint32_t place; midq_direction direction; midq_verdict verdict; } midq_u32_drift;
typedef struct midq_i64_drift { midq_interval distance; midq_interval sup; midq_interval integral; midq_interval shift; double shift_level; int64_t shift_from; int64_t shift_to; midq_direction shift_direction; int64_t place; midq_direction direction; midq_verdict verdict; } midq_i64_drift;
typedef struct midq_u64_drift { midq_interval distance; midq_interval sup; midq_interval integral; midq_interval shift; double shift_level; uint64_t shift_from; uint64_t shift_to; midq_direction shift_direction; uint64_t place; midq_direction direction; midq_verdict verdict; } midq_u64_drift;
typedef struct midq_f32_drift { midq_interval distance; midq_interval sup; midq_interval integral; midq_interval shift; double shift_level; float shift_from; float shift_to; midq_direction shift_direction; float place; midq_direction direction; midq_verdict verdict; } midq_f32_drift;
typedef struct midq_f64_drift { midq_interval distance; midq_interval sup; midq_interval integral; midq_interval shift; double shift_level; double shift_from; double shift_to; midq_direction shift_direction; double place; midq_direction direction; midq_verdict verdict; } midq_f64_drift;

/** Measures drift between two summaries. `levels` holds a start and an end for each of `intervals`
 * ascending intervals of probability; with none, all levels count. */
midq_status midq_i16_drift_summaries(const midq_i16_summary *before, const midq_i16_summary *after, const double *levels, size_t intervals, double threshold, midq_i16_drift *out);
midq_status midq_u16_drift_summaries(const midq_u16_summary *before, const midq_u16_summary *after, const double *levels, size_t intervals, double threshold, midq_u16_drift *out);
midq_status midq_i32_drift_summaries(const midq_i32_summary *before, const midq_i32_summary *after, const double *levels, size_t intervals, double threshold, midq_i32_drift *out);
midq_status midq_u32_drift_summaries(const midq_u32_summary *before, const midq_u32_summary *after, const double *levels, size_t intervals, double threshold, midq_u32_drift *out);
midq_status midq_i64_drift_summaries(const midq_i64_summary *before, const midq_i64_summary *after, const double *levels, size_t intervals, double threshold, midq_i64_drift *out);
midq_status midq_u64_drift_summaries(const midq_u64_summary *before, const midq_u64_summary *after, const double *levels, size_t intervals, double threshold, midq_u64_drift *out);
midq_status midq_f32_drift_summaries(const midq_f32_summary *before, const midq_f32_summary *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);
midq_status midq_f64_drift_summaries(const midq_f64_summary *before, const midq_f64_summary *after, const double *levels, size_t intervals, double threshold, midq_f64_drift *out);

/** Whether any measure of drift is above `threshold`, which is not negative. */
midq_status midq_drift_verdict(midq_interval measure, double threshold, midq_verdict *out);

/* ==== On a small chip =========================================================================================== */

/** What to measure, and how much of it counts as drift. */
typedef struct midq_i16_movement_limits {
    /// For the Kolmogorov-Smirnov distance, in parts per million.
    uint32_t distance;
    /// The level of the left quantile whose shift is measured.
    midq_ratio level;
    /// For the size of that shift, in the readings' units. It is not negative.
    int16_t shift;
} midq_i16_movement_limits;
typedef struct midq_u16_movement_limits { uint32_t distance; midq_ratio level; uint16_t shift; } midq_u16_movement_limits;
typedef struct midq_i32_movement_limits { uint32_t distance; midq_ratio level; int32_t shift; } midq_i32_movement_limits;
typedef struct midq_u32_movement_limits { uint32_t distance; midq_ratio level; uint32_t shift; } midq_u32_movement_limits;
typedef struct midq_i64_movement_limits { uint32_t distance; midq_ratio level; int64_t shift; } midq_i64_movement_limits;
typedef struct midq_u64_movement_limits { uint32_t distance; midq_ratio level; uint64_t shift; } midq_u64_movement_limits;
typedef struct midq_f32_movement_limits { uint32_t distance; midq_ratio level; float shift; } midq_f32_movement_limits;
typedef struct midq_f64_movement_limits { uint32_t distance; midq_ratio level; double shift; } midq_f64_movement_limits;

/** How later readings differ from earlier ones. Each true value is from its least to its most. */
typedef struct midq_i16_movement {
    /// The greatest change in the share above any one value, in parts per million.
    uint32_t least_distance;
    uint32_t most_distance;
    midq_verdict distance_verdict;
    /// How far the quantile has moved. A float is rounded, and a signed type's greatest value stands
    /// for that or more.
    int16_t least_shift;
    int16_t most_shift;
    midq_verdict shift_verdict;
    /// Which way it has moved, if that is certain.
    midq_direction direction;
} midq_i16_movement;
typedef struct midq_u16_movement { uint32_t least_distance; uint32_t most_distance; midq_verdict distance_verdict; uint16_t least_shift; uint16_t most_shift; midq_verdict shift_verdict; midq_direction direction; } midq_u16_movement;
typedef struct midq_i32_movement { uint32_t least_distance; uint32_t most_distance; midq_verdict distance_verdict; int32_t least_shift; int32_t most_shift; midq_verdict shift_verdict; midq_direction direction; } midq_i32_movement;
typedef struct midq_u32_movement { uint32_t least_distance; uint32_t most_distance; midq_verdict distance_verdict; uint32_t least_shift; uint32_t most_shift; midq_verdict shift_verdict; midq_direction direction; } midq_u32_movement;
typedef struct midq_i64_movement { uint32_t least_distance; uint32_t most_distance; midq_verdict distance_verdict; int64_t least_shift; int64_t most_shift; midq_verdict shift_verdict; midq_direction direction; } midq_i64_movement;
typedef struct midq_u64_movement { uint32_t least_distance; uint32_t most_distance; midq_verdict distance_verdict; uint64_t least_shift; uint64_t most_shift; midq_verdict shift_verdict; midq_direction direction; } midq_u64_movement;
typedef struct midq_f32_movement { uint32_t least_distance; uint32_t most_distance; midq_verdict distance_verdict; float least_shift; float most_shift; midq_verdict shift_verdict; midq_direction direction; } midq_f32_movement;
typedef struct midq_f64_movement { uint32_t least_distance; uint32_t most_distance; midq_verdict distance_verdict; double least_shift; double most_shift; midq_verdict shift_verdict; midq_direction direction; } midq_f64_movement;

/** How a summary's readings have moved since those of `before`. It takes far less flash than
 * midq_T_drift_summaries, and integer types link no floating-point code. */
midq_status midq_i16_summary_movement(const midq_i16_summary *summary, const midq_i16_summary *before, const midq_i16_movement_limits *limits, midq_i16_movement *out);
midq_status midq_u16_summary_movement(const midq_u16_summary *summary, const midq_u16_summary *before, const midq_u16_movement_limits *limits, midq_u16_movement *out);
midq_status midq_i32_summary_movement(const midq_i32_summary *summary, const midq_i32_summary *before, const midq_i32_movement_limits *limits, midq_i32_movement *out);
midq_status midq_u32_summary_movement(const midq_u32_summary *summary, const midq_u32_summary *before, const midq_u32_movement_limits *limits, midq_u32_movement *out);
midq_status midq_i64_summary_movement(const midq_i64_summary *summary, const midq_i64_summary *before, const midq_i64_movement_limits *limits, midq_i64_movement *out);
midq_status midq_u64_summary_movement(const midq_u64_summary *summary, const midq_u64_summary *before, const midq_u64_movement_limits *limits, midq_u64_movement *out);
midq_status midq_f32_summary_movement(const midq_f32_summary *summary, const midq_f32_summary *before, const midq_f32_movement_limits *limits, midq_f32_movement *out);
midq_status midq_f64_summary_movement(const midq_f64_summary *summary, const midq_f64_summary *before, const midq_f64_movement_limits *limits, midq_f64_movement *out);

/** The same, since the readings of a payload. */
midq_status midq_i16_summary_movement_since_payload(const midq_i16_summary *summary, const uint8_t *bytes, size_t len, const midq_i16_movement_limits *limits, midq_i16_movement *out);
midq_status midq_u16_summary_movement_since_payload(const midq_u16_summary *summary, const uint8_t *bytes, size_t len, const midq_u16_movement_limits *limits, midq_u16_movement *out);
midq_status midq_i32_summary_movement_since_payload(const midq_i32_summary *summary, const uint8_t *bytes, size_t len, const midq_i32_movement_limits *limits, midq_i32_movement *out);
midq_status midq_u32_summary_movement_since_payload(const midq_u32_summary *summary, const uint8_t *bytes, size_t len, const midq_u32_movement_limits *limits, midq_u32_movement *out);
midq_status midq_i64_summary_movement_since_payload(const midq_i64_summary *summary, const uint8_t *bytes, size_t len, const midq_i64_movement_limits *limits, midq_i64_movement *out);
midq_status midq_u64_summary_movement_since_payload(const midq_u64_summary *summary, const uint8_t *bytes, size_t len, const midq_u64_movement_limits *limits, midq_u64_movement *out);
midq_status midq_f32_summary_movement_since_payload(const midq_f32_summary *summary, const uint8_t *bytes, size_t len, const midq_f32_movement_limits *limits, midq_f32_movement *out);
midq_status midq_f64_summary_movement_since_payload(const midq_f64_summary *summary, const uint8_t *bytes, size_t len, const midq_f64_movement_limits *limits, midq_f64_movement *out);

/** The same, since the readings of a bare payload. */
midq_status midq_i16_summary_movement_since_bare(const midq_i16_summary *summary, const uint8_t *bytes, size_t len, const midq_i16_movement_limits *limits, midq_i16_movement *out);
midq_status midq_u16_summary_movement_since_bare(const midq_u16_summary *summary, const uint8_t *bytes, size_t len, const midq_u16_movement_limits *limits, midq_u16_movement *out);
midq_status midq_i32_summary_movement_since_bare(const midq_i32_summary *summary, const uint8_t *bytes, size_t len, const midq_i32_movement_limits *limits, midq_i32_movement *out);
midq_status midq_u32_summary_movement_since_bare(const midq_u32_summary *summary, const uint8_t *bytes, size_t len, const midq_u32_movement_limits *limits, midq_u32_movement *out);
midq_status midq_i64_summary_movement_since_bare(const midq_i64_summary *summary, const uint8_t *bytes, size_t len, const midq_i64_movement_limits *limits, midq_i64_movement *out);
midq_status midq_u64_summary_movement_since_bare(const midq_u64_summary *summary, const uint8_t *bytes, size_t len, const midq_u64_movement_limits *limits, midq_u64_movement *out);
midq_status midq_f32_summary_movement_since_bare(const midq_f32_summary *summary, const uint8_t *bytes, size_t len, const midq_f32_movement_limits *limits, midq_f32_movement *out);
midq_status midq_f64_summary_movement_since_bare(const midq_f64_summary *summary, const uint8_t *bytes, size_t len, const midq_f64_movement_limits *limits, midq_f64_movement *out);

/* ==== With exact data =========================================================================================== */

/** As midq_T_drift_summaries, between two samples or other counted data. */
midq_status midq_i16_drift_distributions(const midq_i16_distribution *before, const midq_i16_distribution *after, const double *levels, size_t intervals, double threshold, midq_i16_drift *out);
midq_status midq_u16_drift_distributions(const midq_u16_distribution *before, const midq_u16_distribution *after, const double *levels, size_t intervals, double threshold, midq_u16_drift *out);
midq_status midq_i32_drift_distributions(const midq_i32_distribution *before, const midq_i32_distribution *after, const double *levels, size_t intervals, double threshold, midq_i32_drift *out);
midq_status midq_u32_drift_distributions(const midq_u32_distribution *before, const midq_u32_distribution *after, const double *levels, size_t intervals, double threshold, midq_u32_drift *out);
midq_status midq_i64_drift_distributions(const midq_i64_distribution *before, const midq_i64_distribution *after, const double *levels, size_t intervals, double threshold, midq_i64_drift *out);
midq_status midq_u64_drift_distributions(const midq_u64_distribution *before, const midq_u64_distribution *after, const double *levels, size_t intervals, double threshold, midq_u64_drift *out);
midq_status midq_f32_drift_distributions(const midq_f32_distribution *before, const midq_f32_distribution *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);
midq_status midq_f64_drift_distributions(const midq_f64_distribution *before, const midq_f64_distribution *after, const double *levels, size_t intervals, double threshold, midq_f64_drift *out);

/** As midq_T_drift_summaries, from a summary to counted data. */
midq_status midq_i16_drift_summary_distribution(const midq_i16_summary *before, const midq_i16_distribution *after, const double *levels, size_t intervals, double threshold, midq_i16_drift *out);
midq_status midq_u16_drift_summary_distribution(const midq_u16_summary *before, const midq_u16_distribution *after, const double *levels, size_t intervals, double threshold, midq_u16_drift *out);
midq_status midq_i32_drift_summary_distribution(const midq_i32_summary *before, const midq_i32_distribution *after, const double *levels, size_t intervals, double threshold, midq_i32_drift *out);
midq_status midq_u32_drift_summary_distribution(const midq_u32_summary *before, const midq_u32_distribution *after, const double *levels, size_t intervals, double threshold, midq_u32_drift *out);
midq_status midq_i64_drift_summary_distribution(const midq_i64_summary *before, const midq_i64_distribution *after, const double *levels, size_t intervals, double threshold, midq_i64_drift *out);
midq_status midq_u64_drift_summary_distribution(const midq_u64_summary *before, const midq_u64_distribution *after, const double *levels, size_t intervals, double threshold, midq_u64_drift *out);
midq_status midq_f32_drift_summary_distribution(const midq_f32_summary *before, const midq_f32_distribution *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);
midq_status midq_f64_drift_summary_distribution(const midq_f64_summary *before, const midq_f64_distribution *after, const double *levels, size_t intervals, double threshold, midq_f64_drift *out);

/** As midq_T_drift_summaries, from counted data to a summary. */
midq_status midq_i16_drift_distribution_summary(const midq_i16_distribution *before, const midq_i16_summary *after, const double *levels, size_t intervals, double threshold, midq_i16_drift *out);
midq_status midq_u16_drift_distribution_summary(const midq_u16_distribution *before, const midq_u16_summary *after, const double *levels, size_t intervals, double threshold, midq_u16_drift *out);
midq_status midq_i32_drift_distribution_summary(const midq_i32_distribution *before, const midq_i32_summary *after, const double *levels, size_t intervals, double threshold, midq_i32_drift *out);
midq_status midq_u32_drift_distribution_summary(const midq_u32_distribution *before, const midq_u32_summary *after, const double *levels, size_t intervals, double threshold, midq_u32_drift *out);
midq_status midq_i64_drift_distribution_summary(const midq_i64_distribution *before, const midq_i64_summary *after, const double *levels, size_t intervals, double threshold, midq_i64_drift *out);
midq_status midq_u64_drift_distribution_summary(const midq_u64_distribution *before, const midq_u64_summary *after, const double *levels, size_t intervals, double threshold, midq_u64_drift *out);
midq_status midq_f32_drift_distribution_summary(const midq_f32_distribution *before, const midq_f32_summary *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);
midq_status midq_f64_drift_distribution_summary(const midq_f64_distribution *before, const midq_f64_summary *after, const double *levels, size_t intervals, double threshold, midq_f64_drift *out);

/* ==== Between floats and doubles ================================================================================ */

/** As midq_f32_drift_summaries, with each of the doubles rounded to a float, so that equal readings
 * stay equal. Widening the floats instead would move them all: 0.1f is 0.10000000149. */
midq_status midq_drift_f32_summary_f64_summary(const midq_f32_summary *before, const midq_f64_summary *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);

/** The same, where the doubles are the earlier readings. */
midq_status midq_drift_f64_summary_f32_summary(const midq_f64_summary *before, const midq_f32_summary *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);

/** The same, from counted floats to a summary of doubles. */
midq_status midq_drift_f32_distribution_f64_summary(const midq_f32_distribution *before, const midq_f64_summary *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);

/** The same, from a summary of doubles to counted floats. */
midq_status midq_drift_f64_summary_f32_distribution(const midq_f64_summary *before, const midq_f32_distribution *after, const double *levels, size_t intervals, double threshold, midq_f32_drift *out);

#ifdef __cplusplus
}
#endif

#endif
