/* A summary is taken up again in every state that calls can leave it in, and refused once its table is not sound. */
#include "check.h"

enum { KNOTS = 21, BYTES = MIDQ_F32_SUMMARY_BYTES(KNOTS) };
static MIDQ_STORAGE(storage, BYTES);
static MIDQ_STORAGE(spare, BYTES);
static uint8_t payload[MIDQ_F32_SUMMARY_ENCODED_BYTES(BYTES)];
static midq_f32_summary *summary, *other, *taken;
static uint32_t seed = 1;

/* Now and then a trend goes past either extreme. */
static float any_value(void) {
    static uint32_t time;
    if (++time % 256 < 64) return (float)(time / 256 % 2 ? 1 : -1) * (float)(200 + time);
    return (float)((int32_t)(next_random(&seed) % 2001) - 1000) / 8;
}

/* Counts of up to 2^bits take the table through each widening of its counters. */
static void change_at_random(unsigned bits) {
    const uint32_t choice = next_random(&seed) % 64;
    size_t len;
    if (choice < 54) {
        CHECK_OK(midq_f32_summary_push(choice < 44 ? summary : other, any_value()));
    } else if (choice < 61) {
        CHECK_OK(midq_f32_summary_push_count(summary, any_value(), (uint64_t)1 << next_random(&seed) % bits));
    } else if (choice < 63) {
        CHECK_OK(midq_f32_summary_merge(summary, other));
    } else {
        CHECK_OK(midq_f32_summary_encode(summary, payload, 48 + next_random(&seed) % 150, &len));
        CHECK_OK(midq_f32_summary_decode(summary, payload, len));
    }
}

/* Storage that is taken up after a flip must have the very same knots. */
static void flip_each_bit(void) {
    static midq_f32_knot before[2 * KNOTS], after[2 * KNOTS];
    size_t len, new_len;
    CHECK_OK(midq_f32_summary_knots(summary, before, COUNT(before), &len));
    for (size_t bit = 0; bit < 8 * BYTES; bit++) {
        ((uint8_t *)storage)[bit / 8] ^= 1 << bit % 8;
        if (midq_f32_summary_attach(storage, BYTES, &taken) == MIDQ_OK) {
            CHECK(midq_f32_summary_knots(taken, after, COUNT(after), &new_len) == MIDQ_OK && new_len == len);
            for (size_t i = 0; i < len; i++) {
                CHECK(after[i].value == before[i].value && after[i].most_below == before[i].most_below);
                CHECK(after[i].least_through == before[i].least_through);
            }
        }
        ((uint8_t *)storage)[bit / 8] ^= 1 << bit % 8;
    }
}

/* What release 0.1.0 left in 128 bytes after two pushes, on a little-endian processor. */
static void old_storage_is_refused(void) {
    static const uint32_t words[] = {0x6D71710E, 8, 2, 0, 0, 2, 0, 0, 0xBFC00000, 1, 0, 0xC0800000, 1, 0};
    memcpy(storage, words, sizeof words);
    CHECK_STATUS(midq_f32_summary_attach(storage, BYTES, &taken), MIDQ_ERROR_UNINITIALIZED);
}

int main(void) {
    CHECK_STATUS(midq_f32_summary_attach(storage, BYTES, &taken), MIDQ_ERROR_UNINITIALIZED);
    old_storage_is_refused();
    for (unsigned bits = 1; bits < 52; bits += 7) {
        CHECK_OK(midq_f32_summary_init(storage, BYTES, bits % 2, &summary));
        CHECK_OK(midq_f32_summary_init(spare, BYTES, MIDQ_FOCUS_EVEN, &other));
        flip_each_bit();
        for (int step = 0; step < 1000; step++) {
            CHECK(midq_f32_summary_attach(storage, BYTES, &taken) == MIDQ_OK && taken == summary);
            change_at_random(bits);
        }
        flip_each_bit();
    }
    midq_u32_summary *of_another_type;
    CHECK_STATUS(midq_u32_summary_attach(storage, BYTES, &of_another_type), MIDQ_ERROR_UNINITIALIZED);
    CHECK_STATUS(midq_f32_summary_attach(storage, BYTES - 1, &taken), MIDQ_ERROR_BUFFER_TOO_SMALL);
    return 0;
}
