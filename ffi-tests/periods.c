/* Periods, bare payloads, frames and the light drift check. The true counts are known by construction. */
#include "check.h"

enum { PERIODS = 6, READINGS = 200, BYTES = MIDQ_U16_ROLLING_BYTES(PERIODS, 32), SMALL = MIDQ_U16_SUMMARY_BYTES(40) };
static MIDQ_STORAGE(storage, BYTES);
static MIDQ_STORAGE(copy, BYTES);
static MIDQ_STORAGE(places[4], SMALL);

static midq_u16_summary *fresh(int place) {
    midq_u16_summary *summary;
    CHECK_OK(midq_u16_summary_init(places[place], SMALL, MIDQ_FOCUS_EVEN, &summary));
    return summary;
}

/* Each of `count` values from `first` once, in no order. */
static midq_u16_summary *push_run(midq_u16_summary *summary, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) CHECK_OK(midq_u16_summary_push(summary, (uint16_t)(first + 7919 * i % count)));
    return summary;
}

static uint64_t count_of(const midq_u16_summary *summary) {
    midq_summary_info info;
    CHECK_OK(midq_u16_summary_info(summary, &info));
    return info.count;
}

/* Checks the bounds of a summary of such a run, and returns the greatest distance of an estimate from the truth. */
static uint32_t check_run(const midq_u16_summary *summary, uint32_t first, uint32_t count) {
    uint16_t min, max;
    uint32_t worst = 0;
    CHECK_OK(midq_u16_summary_range(summary, &min, &max));
    CHECK(count_of(summary) == count && min == first && max == first + count - 1);
    for (uint32_t twentieths = 1; twentieths < 20; twentieths++) {
        const uint32_t rank = count / 20 * twentieths, truth = first + rank - 1;
        midq_u16_ratio_estimate estimate;
        midq_share share;
        CHECK_OK(midq_u16_summary_quantile_ratio(summary, (midq_ratio){twentieths, 20}, &estimate));
        CHECK_OK(midq_u16_summary_cdf(summary, (uint16_t)truth, &share));
        CHECK(estimate.lower <= truth && truth <= estimate.upper && share.least <= rank && rank <= share.most);
        const uint32_t off = estimate.value > truth ? estimate.value - truth : truth - estimate.value;
        if (off > worst) worst = off;
    }
    return worst;
}

static midq_u16_summary *current_of(midq_u16_rolling *rolling) {
    midq_u16_summary *current;
    CHECK_OK(midq_u16_rolling_current(rolling, &current));
    return current;
}

static const midq_u16_summary *total_of(const midq_u16_rolling *rolling) {
    const midq_u16_summary *total;
    CHECK_OK(midq_u16_rolling_total(rolling, &total));
    return total;
}

/* Each period goes on from the last, so that any few together are one run. */
static void push_period(midq_u16_rolling *rolling, uint32_t period) {
    push_run(current_of(rolling), period * READINGS, READINGS);
}

static uint32_t check_total(const midq_u16_rolling *rolling, uint32_t ended) {
    const uint32_t kept = ended < PERIODS ? ended : PERIODS;
    return check_run(total_of(rolling), (ended - kept) * READINGS, kept * READINGS);
}

/* With one more period in progress. */
static midq_u16_rolling *after_periods(uint32_t ended) {
    midq_u16_rolling *rolling;
    CHECK_OK(midq_u16_rolling_init(storage, BYTES, PERIODS, MIDQ_FOCUS_EVEN, &rolling));
    for (uint32_t period = 0; period < ended; period++) {
        push_period(rolling, period);
        CHECK_OK(midq_u16_rolling_end_period(rolling));
    }
    push_period(rolling, ended);
    return rolling;
}

static void the_oldest_period_leaves(void) {
    midq_u16_rolling *rolling = after_periods(0);
    CHECK(count_of(total_of(rolling)) == 0);
    for (uint32_t ended = 1; ended <= 20; ended++) {
        CHECK_OK(midq_u16_rolling_end_period(rolling));
        CHECK(count_of(current_of(rolling)) == 0);
        if (ended < 20) push_period(rolling, ended);
        CHECK(check_total(rolling, ended) < READINGS / 4);
    }
    for (uint32_t kept = PERIODS - 1; kept > 0; kept--) {
        CHECK_OK(midq_u16_rolling_end_period(rolling));
        check_run(total_of(rolling), (20 - kept) * READINGS, kept * READINGS);
    }
    CHECK_OK(midq_u16_rolling_end_period(rolling));
    CHECK(count_of(total_of(rolling)) == 0);
}

static void refusals_change_nothing(void) {
    midq_u16_rolling *rolling = after_periods(8), *out = NULL;
    midq_i16_rolling *of_another_type;
    memcpy(copy, storage, BYTES);
    CHECK_STATUS(midq_u16_rolling_init(storage, BYTES, 0, 0, &out), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_u16_rolling_init(storage, BYTES, MIDQ_ROLLING_MAX_PERIODS + 1u, 0, &out),
                 MIDQ_ERROR_INVALID_PARAMETER);
    /* Two of the least summaries, and 20 bytes for each period. */
    for (size_t bytes = 0; bytes < 2 * MIDQ_U16_SUMMARY_BYTES(8) + 20 * PERIODS; bytes++) {
        CHECK_STATUS(midq_u16_rolling_init(storage, bytes, PERIODS, 0, &out), MIDQ_ERROR_BUFFER_TOO_SMALL);
        CHECK_STATUS(midq_u16_rolling_attach(storage, bytes, &out), MIDQ_ERROR_BUFFER_TOO_SMALL);
    }
    CHECK_STATUS(midq_i16_rolling_attach(storage, BYTES, &of_another_type), MIDQ_ERROR_UNINITIALIZED);
    CHECK(out == NULL && memcmp(copy, storage, BYTES) == 0);

    CHECK_OK(midq_u16_summary_push_count(current_of(rolling), 5, (1ull << 60) - READINGS));
    memcpy(copy, storage, BYTES);
    CHECK_STATUS(midq_u16_rolling_end_period(rolling), MIDQ_ERROR_OVERFLOW);
    CHECK(memcmp(copy, storage, BYTES) == 0);

    /* What the macro gives for the least period is always enough. */
    for (uint32_t periods = 1; MIDQ_U16_ROLLING_BYTES(periods, 20) <= BYTES; periods++) {
        CHECK_OK(midq_u16_rolling_init(storage, MIDQ_U16_ROLLING_BYTES(periods, 20), periods, 0, &out));
    }
}

static void a_copy_goes_on_as_the_original(void) {
    midq_u16_rolling *awake = after_periods(4), *woken;
    memcpy(copy, storage, BYTES);
    CHECK_OK(midq_u16_rolling_attach(copy, BYTES, &woken));
    for (uint32_t ended = 5; ended < 12; ended++) {
        CHECK_OK(midq_u16_rolling_end_period(awake));
        CHECK_OK(midq_u16_rolling_end_period(woken));
        push_period(awake, ended);
        push_period(woken, ended);
        CHECK_OK(midq_u16_rolling_attach(copy, BYTES, &woken));
        check_total(woken, ended);
    }
    CHECK(memcmp(copy, storage, BYTES) == 0);
}

/* The total is made anew when a period ends, which brings out damage to the periods. */
static void a_flipped_bit_is_refused_or_harmless(uint32_t ended) {
    after_periods(ended);
    for (size_t bit = 0; bit < 8 * BYTES; bit++) {
        midq_u16_rolling *woken;
        memcpy(copy, storage, BYTES);
        ((uint8_t *)copy)[bit / 8] ^= 1 << bit % 8;
        if (midq_u16_rolling_attach(copy, BYTES, &woken) != MIDQ_OK) continue;
        check_total(woken, ended);
        check_run(current_of(woken), ended * READINGS, READINGS);
        CHECK_OK(midq_u16_rolling_end_period(woken));
        check_total(woken, ended + 1);
    }
}

static void an_hour_fits_in_11_bytes(void) {
    static const uint8_t example[] = {0x81, 0x15, 0x28, 0x03, 0x84, 0x0C, 0xA8, 0x99, 0x40}; /* From docs/format.md. */
    uint8_t payload[11];
    size_t len;
    midq_u16_summary *sent = fresh(0), *received = fresh(1);
    CHECK_OK(midq_u16_summary_extend(sent, (const uint16_t[]){512, 513, 512, 512, 900, 513, 512, 512, 513, 512}, 10));
    CHECK_OK(midq_u16_summary_encode_bare(sent, payload, sizeof payload, &len));
    CHECK(len == sizeof example && memcmp(payload, example, len) == 0);

    /* A 12-bit reading every second. */
    for (uint32_t first = 0; first + 3600 <= 4096; first += 124) {
        CHECK_OK(midq_u16_summary_encode_bare(push_run(fresh(0), first, 3600), payload, sizeof payload, &len));
        CHECK(len <= sizeof payload);
        CHECK_OK(midq_u16_summary_decode_bare(received, payload, len));
        printf("an hour in %u bytes is off by %u\n", (unsigned)len, (unsigned)check_run(received, first, 3600));
    }
}

static void a_damaged_frame_changes_nothing(void) {
    const midq_u16_summary *channels[] = {push_run(fresh(0), 0, 3600), push_run(fresh(1), 1000, 1000),
                                          push_run(fresh(2), 4000, 20)};
    const midq_type types[] = {MIDQ_TYPE_U16, MIDQ_TYPE_U16, MIDQ_TYPE_U16};
    midq_u16_summary *received = fresh(3);
    uint8_t frame[52] = {0};
    size_t len = 7, lengths[3], kept[3];
    CHECK_STATUS(midq_u16_frame_encode(channels, 3, frame, 11, &len), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(midq_u16_frame_encode(channels, 0, frame, 51, &len), MIDQ_ERROR_EMPTY);
    CHECK(len == 7 && frame[0] == 0);
    CHECK_OK(midq_u16_frame_encode(channels, 3, frame, 51, &len));
    CHECK_OK(midq_frame_split(frame, len, types, 3, lengths));
    CHECK(len <= 51 && lengths[0] + lengths[1] + lengths[2] == len);
    CHECK_OK(midq_u16_summary_decode_bare(received, frame, lengths[0]));
    check_run(received, 0, 3600);
    CHECK_OK(midq_u16_summary_decode_bare(received, frame + lengths[0], lengths[1]));
    check_run(received, 1000, 1000);
    CHECK_OK(midq_u16_summary_decode_bare(received, frame + len - lengths[2], lengths[2]));
    check_run(received, 4000, 20);

    memcpy(kept, lengths, sizeof kept);
    memcpy(places[0], places[3], SMALL);
    for (size_t prefix = 0; prefix < len; prefix++) {
        CHECK_STATUS(midq_frame_split(frame, prefix, types, 3, lengths), MIDQ_ERROR_TRUNCATED);
        if (prefix < kept[0]) CHECK_STATUS(midq_u16_summary_decode_bare(received, frame, prefix), MIDQ_ERROR_TRUNCATED);
    }
    CHECK_STATUS(midq_frame_split(frame, len + 1, types, 3, lengths), MIDQ_ERROR_CORRUPT);
    CHECK_STATUS(midq_frame_split(frame, len, types, 2, lengths), MIDQ_ERROR_CORRUPT);
    CHECK_STATUS(midq_u16_summary_decode_bare(received, frame, len), MIDQ_ERROR_CORRUPT);
    frame[kept[0]] |= 0x40;
    CHECK_STATUS(midq_frame_split(frame, len, types, 3, lengths), MIDQ_ERROR_NEWER_VERSION);
    frame[kept[0]] &= 0x3F;
    CHECK_STATUS(midq_frame_split(frame, len, types, 3, lengths), MIDQ_ERROR_CORRUPT);
    CHECK(memcmp(kept, lengths, sizeof kept) == 0 && memcmp(places[0], places[3], SMALL) == 0);
}

/* Runs of 1,000 that are `shift` apart have a distance of shift / 1,000, and every quantile moves by that shift. */
static void check_movement(int shift, midq_verdict verdict) {
    const midq_u16_summary *before = push_run(fresh(0), 2000, 1000), *after = push_run(fresh(1), 2000 + shift, 1000);
    const midq_u16_movement_limits limits = {200000, {5, 100}, 200};
    const uint32_t size = (uint32_t)abs(shift);
    midq_u16_movement moved[3];
    uint8_t payload[51];
    size_t len;
    CHECK_OK(midq_u16_summary_movement(after, before, &limits, &moved[0]));
    CHECK_STATUS(midq_u16_summary_movement(after, fresh(2), &limits, &moved[0]), MIDQ_ERROR_EMPTY);
    CHECK_OK(midq_u16_summary_encode(before, payload, sizeof payload, &len));
    CHECK_OK(midq_u16_summary_movement_since_payload(after, payload, len, &limits, &moved[1]));
    CHECK_STATUS(midq_u16_summary_movement_since_bare(after, payload, len, &limits, &moved[1]), MIDQ_ERROR_CORRUPT);
    CHECK_OK(midq_u16_summary_encode_bare(before, payload, sizeof payload, &len));
    CHECK_OK(midq_u16_summary_movement_since_bare(after, payload, len, &limits, &moved[2]));
    CHECK_STATUS(midq_u16_summary_movement_since_payload(after, payload, len, &limits, &moved[2]), MIDQ_ERROR_CORRUPT);
    for (const midq_u16_movement *it = moved; it < moved + 3; it++) {
        CHECK(it->least_distance <= 1000 * size && 1000 * size <= it->most_distance);
        CHECK(it->least_shift <= size && size <= it->most_shift);
        CHECK(it->distance_verdict == verdict && it->shift_verdict == verdict);
        CHECK(it->direction == (shift > 0) - (shift < 0));
        printf("moved %lu %lu\n", (unsigned long)it->least_distance, (unsigned long)it->most_distance);
    }
}

int main(void) {
    the_oldest_period_leaves();
    refusals_change_nothing();
    a_copy_goes_on_as_the_original();
    a_flipped_bit_is_refused_or_harmless(2);
    a_flipped_bit_is_refused_or_harmless(8);
    an_hour_fits_in_11_bytes();
    a_damaged_frame_changes_nothing();
    check_movement(0, MIDQ_VERDICT_NOT_DRIFTED);
    check_movement(200, MIDQ_VERDICT_CANNOT_TELL);
    check_movement(400, MIDQ_VERDICT_DRIFTED);
    check_movement(-400, MIDQ_VERDICT_DRIFTED);
    return 0;
}
