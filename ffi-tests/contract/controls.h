/* Functions that each break one rule, to show that the harness notices. */
#pragma once
#include <midq.h>

midq_status faulty_in_no_way(float *data, size_t len, double p, double *out);
midq_status faulty_reads_beyond(const float *data, size_t len);
midq_status faulty_reads_before(const float *data, size_t len);
midq_status faulty_writes_beyond(float *data, size_t len);
midq_status faulty_writes_const(const float *data, size_t len);
midq_status faulty_follows_null(const float *data, size_t len);
midq_status faulty_takes_misaligned(const float *data, size_t len);
midq_status faulty_takes_any_p(double p);
midq_status faulty_takes_empty(float *data, size_t len, double *out);
midq_status faulty_takes_overlap(const float *data, size_t len, float *scratch, size_t scratch_len);
midq_status faulty_takes_other_objects(const midq_f32_summary *summary);
midq_status faulty_gives_nan(double value, double *out);
midq_status faulty_gives_a_large_cdf(double *out);
midq_status faulty_gives_reversed_limits(midq_interval *out);
midq_status faulty_gives_wrong_status(double *out);
midq_status faulty_needs_all_scratch(float *scratch, size_t scratch_len, double *out);
midq_status faulty_writes_on_failure(double p, double *out);
midq_status faulty_changes_object_on_failure(midq_f32_summary *summary, double p);
midq_status faulty_loses_a_value(float *data, size_t len);
midq_status faulty_hangs(uint64_t count);
midq_status faulty_has_an_unknown_parameter(double mystery);
midq_status faulty_pushes_to_const(const midq_f32_window *window);
