#include "controls.h"

/* Like the library, these are hidden from the sanitizers. */
#define FAULTY __attribute__((no_sanitize("address", "undefined"))) midq_status

static FAULTY touch(const volatile float *data) { return (void)*data, MIDQ_OK; }

static midq_status check(double p) { return p >= 0 && p <= 1 ? MIDQ_OK : MIDQ_ERROR_INVALID_PROBABILITY; }

FAULTY faulty_in_no_way(float *data, size_t len, double p, double *out) {
    return midq_f32_quantile(data, len, p, MIDQ_METHOD_LEFT, out);
}

FAULTY faulty_reads_beyond(const float *data, size_t len) { return len == 17 ? touch(data + len) : MIDQ_OK; }
FAULTY faulty_reads_before(const float *data, size_t len) { return len == 17 ? touch(data - 1) : MIDQ_OK; }
FAULTY faulty_writes_beyond(float *data, size_t len) { return len == 17 ? data[len] = 0, MIDQ_OK : MIDQ_OK; }
FAULTY faulty_writes_const(const float *data, size_t len) { return midq_f32_sort((float *)data, len); }
FAULTY faulty_follows_null(const float *data, size_t len) { return len ? touch(data) : MIDQ_OK; }
FAULTY faulty_takes_misaligned(const float *data, size_t len) {
    return data || !len ? MIDQ_OK : MIDQ_ERROR_NULL_POINTER;
}
FAULTY faulty_takes_any_p(double p) { return check(p > 1 ? 1 : p); }
FAULTY faulty_takes_empty(float *data, size_t len, double *out) {
    return len ? midq_f32_median(data, len, out) : MIDQ_OK;
}
FAULTY faulty_takes_overlap(const float *data, size_t len, float *scratch, size_t scratch_len) {
    return data && scratch && len && scratch_len ? MIDQ_OK : MIDQ_ERROR_EMPTY;
}
FAULTY faulty_takes_other_objects(const midq_f32_summary *summary) {
    return summary ? MIDQ_OK : MIDQ_ERROR_NULL_POINTER;
}
FAULTY faulty_gives_nan(double value, double *out) { return *out = value - value, MIDQ_OK; }
FAULTY faulty_gives_a_large_cdf(double *out) { return *out = 2, MIDQ_OK; }
FAULTY faulty_gives_reversed_limits(midq_interval *out) { return *out = (midq_interval){2, 1}, MIDQ_OK; }
FAULTY faulty_gives_wrong_status(double *out) { return out ? *out = 1, MIDQ_OK : MIDQ_ERROR_EMPTY; }
FAULTY faulty_needs_all_scratch(float *scratch, size_t scratch_len, double *out) {
    return *out = scratch ? scratch_len : 0, MIDQ_OK;
}
FAULTY faulty_writes_on_failure(double p, double *out) { return *out = 0, check(p); }
FAULTY faulty_changes_object_on_failure(midq_f32_summary *summary, double p) {
    return midq_f32_summary_push(summary, 1), check(p);
}

FAULTY faulty_loses_a_value(float *data, size_t len) {
    const midq_status status = midq_f32_sort(data, len);
    if (status == MIDQ_ERROR_NAN) data[0] = 0;
    return status;
}

FAULTY faulty_hangs(uint64_t count) {
    for (volatile uint64_t done = 0; done < count; done++) {
    }
    return MIDQ_OK;
}

FAULTY faulty_has_an_unknown_parameter(double mystery) { return check(mystery); }
FAULTY faulty_pushes_to_const(const midq_f32_window *window) {
    return midq_f32_window_push((midq_f32_window *)window, 1);
}
