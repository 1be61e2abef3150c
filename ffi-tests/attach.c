/* A summary is taken up again in every state that calls can leave it in, and refused once its table is not sound. */
#include "check.h"

enum { KNOTS = 21, BYTES = MIDQ_F32_SUMMARY_BYTES(KNOTS) };
static MIDQ_STORAGE(storage, BYTES);
static MIDQ_STORAGE(spare, BYTES);
static uint8_t payload[MIDQ_F32_SUMMARY_ENCODED_BYTES(BYTES)];
static midq_f32_summary *summary, *other, *taken;
static uint32_t seed = 1;

static float any_value(void) { return (float)((int32_t)(next_random(&seed) % 2001) - 1000) / 8; }

/* Counts of up to 2^bits take the table through its shrinking and the splitting of its counters. */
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

/* What docs/summary.md says of knots, which every answer rests on. */
static void check_knots(void) {
    static midq_f32_knot knots[KNOTS];
    midq_summary_info info;
    size_t len;
    CHECK_OK(midq_f32_summary_info(taken, &info));
    CHECK_OK(midq_f32_summary_knots(taken, knots, KNOTS, &len));
    CHECK(len > 0 && knots[0].most_below == 0 && knots[len - 1].least_through == info.count);
    for (size_t i = 1; i < len; i++) {
        CHECK(knots[i - 1].value <= knots[i].value && knots[i - 1].least_through < knots[i].least_through);
        CHECK(knots[i - 1].most_below <= knots[i].most_below && knots[i].most_below < info.count);
    }
}

static void flip_each_bit(void) {
    midq_summary_info before, after;
    CHECK_OK(midq_f32_summary_info(summary, &before));
    for (size_t bit = 0; bit < 8 * BYTES; bit++) {
        ((uint8_t *)storage)[bit / 8] ^= 1 << bit % 8;
        if (midq_f32_summary_attach(storage, BYTES, &taken) == MIDQ_OK) {
            CHECK_OK(midq_f32_summary_info(taken, &after));
            CHECK(after.count == before.count && after.knots == before.knots && after.capacity == before.capacity);
            check_knots();
        }
        ((uint8_t *)storage)[bit / 8] ^= 1 << bit % 8;
    }
}

int main(void) {
    CHECK_STATUS(midq_f32_summary_attach(storage, BYTES, &taken), MIDQ_ERROR_UNINITIALIZED);
    for (unsigned bits = 1; bits < 52; bits += 7) {
        CHECK_OK(midq_f32_summary_init(storage, BYTES, bits % 2, &summary));
        CHECK_OK(midq_f32_summary_init(spare, BYTES, MIDQ_FOCUS_EVEN, &other));
        for (int step = 0; step < 1000; step++) {
            CHECK(midq_f32_summary_attach(storage, BYTES, &taken) == MIDQ_OK && taken == summary);
            change_at_random(bits);
        }
        if (bits == 1 || bits == 43) flip_each_bit();
    }
    midq_u32_summary *of_another_type;
    CHECK_STATUS(midq_u32_summary_attach(storage, BYTES, &of_another_type), MIDQ_ERROR_UNINITIALIZED);
    CHECK_STATUS(midq_f32_summary_attach(storage, BYTES - 1, &taken), MIDQ_ERROR_BUFFER_TOO_SMALL);
    return 0;
}
