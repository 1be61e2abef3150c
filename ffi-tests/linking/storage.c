/* Misaligned or short storage is refused and left alone. A Cortex-M0 faults on a misaligned access. */
#include "check.h"

#define FILLER 0x5A

static MIDQ_STORAGE(storage, 1024);
_Static_assert(__alignof__(storage) % MIDQ_ALIGN == 0, "MIDQ_STORAGE is aligned");

static const int64_t values[] = {3, 1, 2};

static midq_status make_summary(void *at, size_t bytes) {
    midq_i64_summary *summary;
    midq_status status = midq_i64_summary_init(at, bytes, MIDQ_FOCUS_EVEN, &summary);
    return status != MIDQ_OK ? status : midq_i64_summary_extend(summary, values, COUNT(values));
}

static midq_status make_sample(void *at, size_t bytes) {
    midq_i64_sample *sample;
    midq_status status = midq_i64_sample_init(at, bytes, &sample);
    return status != MIDQ_OK ? status : midq_i64_sample_push(sample, 1);
}

static midq_status make_counted(void *at, size_t bytes) {
    static const uint64_t counts[] = {1, 2, 3};
    midq_i64_distribution out;
    return midq_i64_distribution_from_counts(values, counts, COUNT(values), at, bytes, &out);
}

static midq_status make_weighted(void *at, size_t bytes) {
    static const double weights[] = {1, 2, 3};
    midq_i64_distribution out;
    return midq_i64_distribution_from_weights(values, weights, COUNT(values), at, bytes, &out);
}

static void check_untouched(size_t from) {
    for (size_t i = from; i < sizeof storage; i++) CHECK(((uint8_t *)storage)[i] == FILLER);
}

static void check_storage(midq_status (*make)(void *, size_t), size_t least) {
    memset(storage, FILLER, sizeof storage);
    for (int offset = 1; offset < MIDQ_ALIGN; offset++) CHECK(make((char *)storage + offset, least) != MIDQ_OK);
    check_untouched(0);
    CHECK(make(storage, least - 1) != MIDQ_OK);
    check_untouched(least - 1);
    CHECK_OK(make(storage, least));
    check_untouched(least);
}

int main(void) {
    check_storage(make_summary, MIDQ_I64_SUMMARY_BYTES(MIDQ_SUMMARY_MIN_CAPACITY));
    check_storage(make_sample, MIDQ_I64_SAMPLE_BYTES(1));
    check_storage(make_counted, MIDQ_I64_COUNTS_BYTES(COUNT(values)));
    check_storage(make_weighted, MIDQ_I64_WEIGHTS_BYTES(COUNT(values)));
    return 0;
}
