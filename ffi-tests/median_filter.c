/* The median filter against selection, through a move and with damaged storage, and bad arguments. */
#include <math.h>

#include "check.h"

#define WIDEST 301
static MIDQ_STORAGE(storage, MIDQ_F64_MEDIAN_FILTER_BYTES(WIDEST));
static union {
    int16_t i16[WIDEST];
    uint16_t u16[WIDEST];
    float f32[WIDEST];
    uint64_t u64[WIDEST];
} latest;

/* A reading depends on its time alone. The smallest span gives ties, and an unsigned type's extremes. */
static int32_t reading_at(size_t time, uint32_t span) {
    uint32_t state = ((uint32_t)time + 1) * 2654435761u;
    return (int32_t)(next_random(&state) % span) - (int32_t)(span / 2);
}

#define EQUALS_SELECTION(T, C, BYTES)                                                               \
    static void T##_equals_selection(size_t width, uint32_t span) {                                 \
        midq_##T##_median_filter *filter;                                                           \
        CHECK_STATUS(midq_##T##_median_filter_init(storage, BYTES(width) - 1, width, &filter),      \
                     MIDQ_ERROR_BUFFER_TOO_SMALL);                                                  \
        memset(storage, 0x55, sizeof storage);                                                      \
        CHECK_OK(midq_##T##_median_filter_init(storage, BYTES(width), width, &filter));             \
        for (size_t time = 0; time < 3 * width + 30; time++) {                                      \
            C median, expected;                                                                     \
            CHECK_OK(midq_##T##_median_filter_push(filter, (C)reading_at(time, span), &median));    \
            if (time % (width / 40 + 1) != 0) continue;                                             \
            size_t len = time < width ? time + 1 : width;                                           \
            for (size_t age = 0; age < len; age++) latest.T[age] = (C)reading_at(time - age, span); \
            CHECK_OK(midq_##T##_select(latest.T, len, (len - 1) / 2, &expected));                   \
            CHECK(median == expected);                                                              \
            CHECK_OK(midq_##T##_median_filter_attach(storage, BYTES(width), &filter));              \
        }                                                                                           \
        for (size_t at = BYTES(width); at < sizeof storage; at++) CHECK(((uint8_t *)storage)[at] == 0x55); \
    }
EQUALS_SELECTION(i16, int16_t, MIDQ_I16_MEDIAN_FILTER_BYTES)
EQUALS_SELECTION(u16, uint16_t, MIDQ_U16_MEDIAN_FILTER_BYTES)
EQUALS_SELECTION(f32, float, MIDQ_F32_MEDIAN_FILTER_BYTES)
EQUALS_SELECTION(u64, uint64_t, MIDQ_U64_MEDIAN_FILTER_BYTES)

/* Whatever `attach` accepts stays within its bytes, and is right once the damaged reading has left. */
static void a_flipped_bit_is_refused_or_harmless(size_t width) {
    const size_t bytes = MIDQ_I16_MEDIAN_FILTER_BYTES(width);
    uint8_t *const all = (uint8_t *)storage;
    size_t refused = 0;
    for (size_t bit = 0; bit < 8 * bytes; bit++) {
        midq_i16_median_filter *filter;
        int16_t median;
        memset(all + bytes, 0x55, 64);
        CHECK_OK(midq_i16_median_filter_init(storage, bytes, width, &filter));
        for (size_t time = 0; time < 11; time++)
            CHECK_OK(midq_i16_median_filter_push(filter, (int16_t)reading_at(time, 999), &median));
        all[bit / 8] ^= (uint8_t)(1 << bit % 8);
        if (midq_i16_median_filter_attach(storage, bytes, &filter) != MIDQ_OK) {
            refused++;
            continue;
        }
        for (size_t time = 0; time < width; time++)
            CHECK_OK(midq_i16_median_filter_push(filter, (int16_t)time, &median));
        CHECK((size_t)median == (width - 1) / 2);
        for (size_t at = 0; at < 64; at++) CHECK(all[bytes + at] == 0x55);
    }
    /* At least every bit of the header but those of the oldest reading's turn. */
    CHECK(refused >= 8 * 24 - 3);
}

static void bad_arguments_are_refused(void) {
    midq_f32_median_filter *filter;
    midq_u32_median_filter *other;
    float median = 0;
    CHECK_STATUS(midq_f32_median_filter_init(storage, sizeof storage, 0, &filter), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_f32_median_filter_init(storage, sizeof storage, MIDQ_MEDIAN_FILTER_MAX_WIDTH + 1, &filter),
                 MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_OK(midq_f32_median_filter_init(storage, sizeof storage, 2, &filter));
    CHECK_STATUS(midq_u32_median_filter_attach(storage, sizeof storage, &other), MIDQ_ERROR_UNINITIALIZED);
    CHECK_OK(midq_f32_median_filter_push(filter, 1, &median));
    CHECK_STATUS(midq_f32_median_filter_push(filter, NAN, &median), MIDQ_ERROR_NAN);
    CHECK_STATUS(midq_f32_median_filter_push(filter, 0, NULL), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_f32_median_filter_push(NULL, 0, &median), MIDQ_ERROR_NULL_POINTER);
    CHECK(midq_f32_median_filter_push(filter, INFINITY, &median) == MIDQ_OK && median == 1);
}

int main(void) {
    const size_t widths[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 31, 64, WIDEST};
    const uint32_t spans[] = {3, 60000};
    for (size_t index = 0; index < COUNT(widths) * COUNT(spans); index++) {
        const size_t width = widths[index / COUNT(spans)];
        const uint32_t span = spans[index % COUNT(spans)];
        i16_equals_selection(width, span);
        u16_equals_selection(width, span);
        f32_equals_selection(width, span);
        u64_equals_selection(width, span);
    }
    for (size_t width = 1; width <= 8; width++) a_flipped_bit_is_refused_or_harmless(width);
    bad_arguments_are_refused();
    return 0;
}
