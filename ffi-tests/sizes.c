/* Each size function agrees with its macro, and cannot wrap round. Constants have their typedefs' types. */
#include "check.h"

#define HAS_TYPE(constant, type) _Static_assert(_Generic(constant, type: 1, default: 0), #constant " is a " #type)
HAS_TYPE(MIDQ_OK, midq_status);
HAS_TYPE(MIDQ_ERROR_NAN, midq_status);
HAS_TYPE(MIDQ_METHOD_MID, midq_method);
HAS_TYPE(MIDQ_FOCUS_TAILS, midq_focus);
HAS_TYPE(MIDQ_DIRECTION_DOWN, midq_direction);
#if MIDQ_OK != 0 || MIDQ_DIRECTION_DOWN >= 0 || MIDQ_METHOD_LINEAR != 13
#error "the preprocessor cannot read the constants"
#endif

#define TEXT(number) #number
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

static const size_t COUNTS[] = {0, 1, 8, 31, 32, 255, 512, 513, 4096, 4097, 65536, 1000003};

#define CHECK_SIZE(function, MACRO)                                                         \
    for (size_t i = 0; i < COUNT(COUNTS); i++) CHECK(function(COUNTS[i]) == MACRO(COUNTS[i])); \
    CHECK(function(SIZE_MAX - 1) == SIZE_MAX)

#define CHECK_TYPE(t, T)                                                                             \
    CHECK_SIZE(midq_##t##_summary_bytes, MIDQ_##T##_SUMMARY_BYTES);                                  \
    CHECK_SIZE(midq_##t##_window_bytes, MIDQ_##T##_WINDOW_BYTES);                                    \
    CHECK_SIZE(midq_##t##_median_filter_bytes, MIDQ_##T##_MEDIAN_FILTER_BYTES);                      \
    CHECK_SIZE(midq_##t##_sample_bytes, MIDQ_##T##_SAMPLE_BYTES);                                    \
    CHECK_SIZE(midq_##t##_coarsening_bytes, MIDQ_##T##_COARSENING_BYTES);                            \
    CHECK_SIZE(midq_##t##_counts_bytes, MIDQ_##T##_COUNTS_BYTES);                                    \
    CHECK_SIZE(midq_##t##_weights_bytes, MIDQ_##T##_WEIGHTS_BYTES);                                  \
    for (size_t bytes = MIDQ_##T##_SUMMARY_BYTES(0); bytes < 100000; bytes += 1 + bytes / 8)         \
        CHECK(midq_##t##_summary_encoded_bytes(bytes) == MIDQ_##T##_SUMMARY_ENCODED_BYTES(bytes));   \
    for (size_t i = 0; i < COUNT(COUNTS); i++)                                                       \
        CHECK(midq_##t##_rolling_bytes(24, COUNTS[i]) == MIDQ_##T##_ROLLING_BYTES(24, COUNTS[i]));   \
    CHECK(midq_##t##_rolling_bytes(SIZE_MAX / 2 + 1, 2) == SIZE_MAX);                                \
    CHECK(midq_##t##_summary_encoded_bytes(SIZE_MAX) == SIZE_MAX)

int main(void) {
    CHECK(strcmp(midq_version(), VERSION(MIDQ_VERSION_MAJOR, MIDQ_VERSION_MINOR, MIDQ_VERSION_PATCH)) == 0);
    CHECK_TYPE(i16, I16);
    CHECK_TYPE(u16, U16);
    CHECK_TYPE(i32, I32);
    CHECK_TYPE(u32, U32);
    CHECK_TYPE(i64, I64);
    CHECK_TYPE(u64, U64);
    CHECK_TYPE(f32, F32);
    CHECK_TYPE(f64, F64);
    CHECK_SIZE(midq_sort_scratch_len, MIDQ_SORT_SCRATCH_LEN);
    CHECK_SIZE(midq_window_scratch_len, MIDQ_WINDOW_SCRATCH_LEN);
    CHECK_SIZE(midq_scores_bytes, MIDQ_SCORES_BYTES);
    for (size_t i = 0; i < COUNT(COUNTS); i++) {
        for (size_t n = 1; n <= MIDQ_MAX_ORDER; n++) {
            CHECK(midq_window_bytes(COUNTS[i], n) == MIDQ_WINDOW_BYTES(COUNTS[i], n));
            CHECK(midq_dependence_bytes(COUNTS[i], n) == MIDQ_DEPENDENCE_BYTES(COUNTS[i], n));
        }
    }
    CHECK(midq_window_bytes(SIZE_MAX / 2 + 1, 2) == SIZE_MAX);
    CHECK(midq_dependence_bytes(SIZE_MAX / 2 + 1, 2) == SIZE_MAX && midq_dependence_bytes(2, SIZE_MAX) == SIZE_MAX);
    CHECK(midq_smooth_dependence_bytes() == MIDQ_SMOOTH_DEPENDENCE_BYTES);
    return 0;
}
