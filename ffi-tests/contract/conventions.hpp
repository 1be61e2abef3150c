// What the harness must be told: a valid value for each name, and where the docs depart from the rules.
// A new export that names its parameters as the others do needs nothing here.
#pragma once
#include "values.hpp"

// Which values must be refused. A NaN always must, and a code that the header does not define.
enum Range {
    // No others. For an integer, not even its greatest.
    ELEMENT,
    ANY,
    FINITE,
    POSITIVE,
    NOT_NEGATIVE,
    PROBABILITY,
    // Integers above 2^60.
    COUNT,
    // The same, but the time is in proportion, so no large one is tried that might be accepted.
    WORK,
    // The length of the arrays before it.
    LENGTH,
    // It is never spoiled.
    IGNORED,
};

// How an array's values go on from the first.
enum Pattern { SAME, SCATTERED, ASCENDING, LEVELS };

struct Convention {
    // Matches the function, or the struct if the name is a field's.
    const char *owner;
    // Each may have its type before it.
    const char *names;
    Range range;
    Number valid;
    Pattern pattern = SAME;
};

// The first row that fits counts, so exceptions come first. A code needs no row if its first constant will do.
inline const Convention CONVENTIONS[] = {
    {"*_@(bytes|sort_scratch_len|window_scratch_len)", nullptr, ANY, 64},
    {"*_from_sorted", "data", ELEMENT, 1, ASCENDING},
    {"*_estimate_from_quantiles", "values", ELEMENT, 1, ASCENDING},
    {"*_@(estimate_at_levels|estimate_from_quantiles|information)", "len", LENGTH, 3},
    {"*_@(sort_with_scratch|scores)", "scratch_len", LENGTH, 300 + 256},
    {"midq_scores_at", "count", LENGTH, 2},
    {"midq_scores_@(correlations|series_density)", "count|len", LENGTH, 4},
    {"*_@(model_cdfs|model_quantiles|mid_transform|simulate*|resample)", "count", LENGTH, 48},
    {"midq_dependence_fit_smooth", "bytes", LENGTH, MIDQ_SMOOTH_DEPENDENCE_BYTES},
    {"*_rank_families", "count", LENGTH, MIDQ_FAMILIES},
    {"*_second_pass", "tag", IGNORED, 0},
    {"*_second_pass", nullptr, ANY, 0},
    {"midq_lanes", nullptr, IGNORED, 0},
    {"midq_frame_split", "types", ANY, MIDQ_TYPE_F32},
    {"*_movement_limits", "distance", ANY, 100000},
    {"*_movement_limits", "shift", NOT_NEGATIVE, 2},
    {"*_position", "a", FINITE, 0.5},
    {"*_drift_*", "threshold", NOT_NEGATIVE, 0.1},
    {"midq_model", "shape|second_shape", ANY, 0},
    {"midq_band_point", "lower", ANY, 0, ASCENDING},
    {"midq_band_point", "x|y", ANY, 1, ASCENDING},
    {"midq_band_point", "upper", ANY, 2, ASCENDING},
    {"midq_distance_fit", "intervals", IGNORED, 0},
    {"midq_quartiles", "q1", FINITE, 5},
    {"midq_quartiles", "q2", FINITE, 8},
    {"midq_quartiles", "q3", FINITE, 15},
    {"midq_@(quartiles|progress)", nullptr, IGNORED, 0},

    {"*", "len|scratch_len", LENGTH, 48},
    {"*", "capacity", LENGTH, 64},
    {"*", "bytes|budget", LENGTH, 2048},
    {"*", "size_t count|columns|payloads|channels", LENGTH, 3},
    {"*", "intervals", LENGTH, 1},
    {"*", "data|values|x|y", ELEMENT, 1, SCATTERED},
    {"*", "value|given|hypothesis|threshold|estimate|a|first", ELEMENT, 8},
    {"*", "b", ELEMENT, 15},
    {"*", "counts", COUNT, 1, SCATTERED},
    {"*", "bins", ANY, 1, SCATTERED},
    {"*", "weights", NOT_NEGATIVE, 1, SCATTERED},
    {"*", "heights", ANY, 1, ASCENDING},
    {"*", "correlations", FINITE, 0.1},
    {"*", "p|u|v|mid_rank|x_mid_rank|y_mid_rank", PROBABILITY, 0.3},
    {"*", "alpha|level", PROBABILITY, 0.1},
    {"*", "levels", PROBABILITY, 0, LEVELS},
    {"*", "numerator", ANY, 3},
    {"*", "denominator", POSITIVE, 10},
    {"*", "method", ANY, MIDQ_METHOD_LEFT},
    {"*", "family", ANY, MIDQ_FAMILY_NORMAL},
    {"*", "status", ANY, MIDQ_ERROR_EMPTY},
    {"*", "count|width", COUNT, 16},
    {"*", "index|indices|rank|missing|bad|order|classes|degrees|periods", COUNT, 2},
    {"*", "repeats", WORK, 2},
    {"*", "stride|seed", ANY, 4},
    {"*", "max_tries", IGNORED, 2000},
    {"*", "location|mean|target|log_bound", FINITE, 1},
    {"*", "scale|shape|second_shape|sigma|standard_error|bound", POSITIVE, 5},
    {"*", "bandwidth", POSITIVE, 0.1},
    {"*", "least_deviation", NOT_NEGATIVE, 1},
    {"*", "penalty", NOT_NEGATIVE, 0.1},
    {"*", "lower", ANY, 0},
    {"*", "upper", ANY, 30},
};

// Arrays that the call may fill with anything, even if it fails.
inline const char *const SCRATCH = "scratch|storage|cells|sample";
// Pointers that may be null.
inline const char *const OPTIONAL = "context|watcher";
// Objects that the caller may fill in, so that they have no tag.
inline const char *const UNTAGGED = "model|lanes";

struct Sizing {
    const char *function, *arrays;
    // The parameter that gives the size.
    const char *length;
    // How many items there are for each unit of it.
    size_t each = 1;
};

// An array goes with the next length, but an output with none straight after it is one value. These are the exceptions;
// the first that has its length counts.
inline const Sizing SIZINGS[] = {
    {"*", "levels", "intervals", 2},
    {"*", "band", "len"},
    {"*_lanes_quantile*", "out", "count", 2},
    {"*_payloads_*", "statuses|counts", "payloads"},
    {"midq_frame_split", "lengths", "channels"},
    {"*_window_filter*", "out", "len"},
    {"!(*_scratch_len)", "out", "count"},
};

struct Made {
    const char *function, *parameter;
    // An object's type after the element's name, and its state.
    const char *kind, *state = "ordinary";
};

// Arrays that must hold what the library made, and objects that must be in a certain state.
inline const Made MADE[] = {
    {"*_@(decode|inspect|merge_payload|since_payload|payloads_*)", "bytes", "payload"},
    {"*_@(decode|since)_bare", "bytes", "bare"},
    {"midq_frame_split", "bytes", "frame"},
    {"*_payloads_*", "lengths", "payload_length"},
    {"*_window_attach", "storage", "window"},
    {"*_median_filter_attach", "storage", "median_filter"},
    {"*_rolling_attach", "storage", "rolling"},
    {"*_summary_attach", "storage", "summary"},
    {"*_second_pass_quantile*", "pass", "second_pass", "finished"},
    {"*_second_pass_quantile*", "between", "gathered"},
};

// The functions whose `out` is a probability, and the fields and other outputs that are.
inline const char *const GIVES_SHARE =
    "*_@(cdf|cdfs|cdf_below|pmf|survival|window_position|mid_transform|rank_error|loss|normality_test)";
inline const char *const SHARES = "greater|less|two_sided|any_difference|coverage|area|unmatched|rank_error|cdf_error|efficiency";

struct Departure {
    const char *function, *change, *complaint;
};

// Complaints that are withdrawn, because the header says that it is so.
inline const Departure DEPARTURES[] = {
    // These expect NaNs.
    {"*_@(drop_nan|skipping_nans|window_push*|window_filter*)", "*= *nan", "succeeded"},
    {"*_window_filter?(_with_scratch)", "*", "out is NaN"},
    {"*_window_push_hampel", "value = *nan", "out is NaN"},
    {"*_window_filter_@(in_place*|hampel)", "*", "data lost a value"},
    // The penalty is added to a probability.
    {"*_@(penalised|mean)_loss", "*", "out is not a probability"},
    // These report on each payload, or stop at the first bad lane.
    {"*_payloads_*", "bytes filled with *", "succeeded"},
    {"*_lanes_quantile*", "*@(data|lanes )*", "failed, yet changed out"},
    // One sorts the values kept, which changes no answer; the other gathers values before it knows that they fit.
    {"*_coarsening_quantile", "*", "failed, yet changed coarsening"},
    {"*_second_pass_scan", "*", "failed, yet changed out"},
    // This looks at no value.
    {"*_lanes_scratch_len", "data*= *nan", "succeeded"},
    {"*_lanes_scratch_len", "len = 0", "failed with *outside the data*"},
    // A check would cost a small core a good part of the call.
    {"*_window_push_@(left_median|hampel)", "out over window", "succeeded"},
    {"*_median_filter_push", "out over filter", "succeeded"},
    // These give less when they have less room.
    {"*_@(summary_encode*|frame_encode)", "budget = *", "* differs from the valid call's"},
    {"*_posterior_quantiles", "len = *", "* differs from the valid call's"},
    {"*_simulate_loss*", "len = *", "* differs from the valid call's"},
};
