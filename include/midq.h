/* midq: quantile statistics for places with no heap.
 *
 * In a name, T is an element type: i16, u16, i32, u32, i64, u64, f32 or f64. The rules for every function are:
 *
 * - One that can fail returns MIDQ_OK or an error, which midq_status_message explains.
 * - Arguments run object, inputs, scratch and storage, outputs.
 * - On failure, outputs and objects are unchanged, and a data array still holds all its values.
 *   Only scratch, storage that the call was to fill, and what a function's own comment names may have been written.
 * - (NULL, 0) is an empty array. Any other null or misaligned pointer is an error.
 * - A const argument is never written. An array that is written may not overlap another argument.
 * - NaN is an error, and -0 is tied with +0.
 * - Nothing allocates, and any number of threads may read one object.
 * - Each size macro has a function of the same name in lower case, which gives SIZE_MAX if the size would overflow.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_H
#define MIDQ_H

#include "midq/basics.h"        /* Statuses, quantile methods, storage and the version. */
#include "midq/arrays.h"        /* Exact quantiles, sorting and selection of data that fits in memory. */
#include "midq/summary.h"       /* Percentiles of an endless stream in fixed memory, and payloads to send or merge. */
#include "midq/window.h"        /* Exact quantiles of the latest readings, and running medians. */
#include "midq/robust.h"        /* Spike filters, and a spread and means that outliers cannot move far. */
#include "midq/drift.h"         /* How far later readings have moved from earlier ones. */
#include "midq/distributions.h" /* Many questions about one sample, histogram or table of counts. */
#include "midq/partial.h"       /* Quantiles of data that is on many machines, too large to keep, or incomplete. */
#include "midq/models.h"        /* The normal law and nine other families of continuous distribution. */
#include "midq/intervals.h"     /* Confidence intervals and tests for quantiles and means. */
#include "midq/shape.h"         /* Which family suits some data, its tails, and Q-Q plots. */
#include "midq/estimation.h"    /* Standard errors, and location and scale from a few quantiles. */
#include "midq/comparison.h"    /* How one distribution differs from another, or from a model. */
#include "midq/dependence.h"    /* How the quantiles of one column change with another. */
#include "midq/simulation.h"    /* Random draws, the bootstrap and posteriors, on hosts only. */
#include "midq/generic.h"       /* In C11, names with no T: midq_sort(data, len). */

#endif
