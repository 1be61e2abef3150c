/* The summary through C: bounds, merging, saved state, damaged bytes and bad arguments. */
#include <math.h>

#include "check.h"

#define SMALL MIDQ_U32_SUMMARY_BYTES(48)
#define TOTAL 100000u
static MIDQ_STORAGE(places[9], SMALL);
static uint8_t bytes[MIDQ_U32_SUMMARY_ENCODED_BYTES(SMALL)], other_bytes[sizeof bytes];

/* A permutation of 0 to 99,999. */
static uint32_t permuted(uint32_t index) { return 7919 * index % TOTAL; }

static midq_u32_summary *fresh(int place) {
    midq_u32_summary *summary;
    CHECK_OK(midq_u32_summary_init(places[place], SMALL, MIDQ_FOCUS_EVEN, &summary));
    return summary;
}

static midq_u32_summary *part(int place, uint32_t start, uint32_t end) {
    midq_u32_summary *summary = fresh(place);
    for (uint32_t i = start; i < end; i++) CHECK_OK(midq_u32_summary_push(summary, permuted(i)));
    return summary;
}

static midq_summary_info info_of(const midq_u32_summary *summary) {
    midq_summary_info info;
    CHECK_OK(midq_u32_summary_info(summary, &info));
    return info;
}

static size_t save(const midq_u32_summary *summary, uint8_t *out) {
    size_t written, needed;
    CHECK_OK(midq_u32_summary_encode(summary, out, sizeof bytes, &written));
    CHECK_OK(midq_u32_summary_encoded_len(summary, &needed));
    CHECK(written == needed);
    return written;
}

static int is_saved_as(const midq_u32_summary *summary, const uint8_t *expected, size_t len) {
    return save(summary, other_bytes) == len && memcmp(other_bytes, expected, len) == 0;
}

/* The checksum stands for all the bytes, which must be the same on every target. */
static void show_payload(const char *name, const uint8_t *payload, size_t len) {
    printf("%s %u %02x%02x\n", name, (unsigned)len, payload[len - 2], payload[len - 1]);
}

/* The greatest share of the values that may lie between two neighbouring knots. */
static double widest_gap(const midq_u32_summary *summary) {
    static midq_u32_knot knots[2 * 48];
    size_t len;
    uint64_t widest = 0;
    CHECK_OK(midq_u32_summary_knots(summary, knots, COUNT(knots), &len));
    CHECK(len == info_of(summary).knots);
    for (size_t i = 1; i < len; i++) {
        const uint64_t gap = knots[i].most_below - knots[i - 1].least_through;
        if (gap > widest) widest = gap;
    }
    return (double)widest / TOTAL;
}

static void check_whole_permutation(const char *name, const midq_u32_summary *summary, double most_half_gap) {
    CHECK(info_of(summary).count == TOTAL);
    CHECK(widest_gap(summary) / 2 <= most_half_gap);
    for (uint32_t percent = 1; percent < 100; percent += 7) {
        midq_u32_estimate estimate;
        midq_u32_ratio_estimate counted;
        uint32_t truth = percent * 1000 - 1;
        CHECK_OK(midq_u32_summary_quantile(summary, percent / 100.0, &estimate));
        CHECK_OK(midq_u32_summary_quantile_ratio(summary, (midq_ratio){percent, 100}, &counted));
        CHECK(estimate.lower <= truth && truth <= estimate.upper && estimate.rank_error <= 2 * most_half_gap);
        CHECK(estimate.value + counted.ranks_off >= truth && estimate.value <= truth + 1 + counted.ranks_off);
        CHECK(counted.value == estimate.value && counted.ranks_off <= estimate.rank_error * TOTAL);
    }
    midq_u32_estimate estimates[3];
    midq_u32_ratio_estimate counted[3];
    CHECK_OK(midq_u32_summary_quantiles(summary, (const double[]){0.25, 0.999, 0.05}, 3, estimates));
    CHECK_OK(midq_u32_summary_quantiles_ratio(summary, (const midq_ratio[]){{1, 4}, {999, 1000}, {1, 20}}, 3, counted));
    for (size_t i = 0; i < 3; i++) {
        const uint32_t truth = (const uint32_t[]){24999, 99899, 4999}[i];
        CHECK(estimates[i].lower <= truth && truth <= estimates[i].upper && counted[i].value == estimates[i].value);
    }
    midq_mean mean;
    CHECK_OK(midq_u32_summary_mean(summary, &mean));
    CHECK(mean.lower <= 49999.5 && 49999.5 <= mean.upper && fabs(mean.value - 49999.5) < 500);
    show("mean", mean.value);
    midq_share share, shares[2];
    CHECK_OK(midq_u32_summary_cdfs(summary, (const uint32_t[]){24999, TOTAL}, 2, shares));
    CHECK_OK(midq_u32_summary_cdf(summary, 24999, &share));
    CHECK(shares[0].least == share.least && shares[0].most == share.most && shares[1].least == TOTAL);
    CHECK(share.least <= 25000 && 25000 <= share.most && share.count == TOTAL);
    CHECK_OK(midq_u32_summary_share_below(summary, 0, &share));
    CHECK(share.most == 0);
    CHECK_OK(midq_u32_summary_share_above(summary, 89999, &share));
    CHECK(share.least <= 10000 && 10000 <= share.most && share.most < 20000);
    CHECK_OK(midq_u32_summary_loss(summary, 70001, 20000, &share));
    CHECK(40000 < share.least && share.least <= 50000 && 50000 <= share.most);
    uint32_t min, max;
    CHECK_OK(midq_u32_summary_range(summary, &min, &max));
    CHECK(min == 0 && max == TOTAL - 1);
    show_payload(name, bytes, save(summary, bytes));
}

static void merging_keeps_the_bounds(void) {
    check_whole_permutation("pushed", part(0, 0, TOTAL), 0.03);

    midq_u32_summary *total = fresh(0);
    for (uint32_t i = 0; i < 100; i++) CHECK_OK(midq_u32_summary_merge(total, part(1, 1000 * i, 1000 * i + 1000)));
    check_whole_permutation("chain", total, 0.04);

    total = fresh(0);
    for (uint32_t i = 100; i-- > 0;) {
        CHECK_OK(midq_u32_summary_merge_payload(total, bytes, save(part(1, 1000 * i, 1000 * i + 1000), bytes)));
    }
    check_whole_permutation("reverse", total, 0.04);

    /* A stack of subtrees, merged whenever two have the same height. */
    midq_u32_summary *stack[8];
    int depth = 0;
    for (uint32_t i = 1; i <= 100; i++) {
        stack[depth] = part(depth, 1000 * i - 1000, 1000 * i);
        for (uint32_t leaves = i; depth > 0 && (leaves % 2 == 0 || i == 100); leaves /= 2, depth--) {
            CHECK_OK(midq_u32_summary_merge(stack[depth - 1], stack[depth]));
        }
        depth++;
    }
    check_whole_permutation("tree", stack[0], 0.04);

    total = part(0, 0, 0);
    CHECK_OK(midq_u32_summary_merge(total, part(1, 0, 1)));
    CHECK_OK(midq_u32_summary_merge(total, part(1, 1, TOTAL)));
    CHECK_OK(midq_u32_summary_merge(total, fresh(1)));
    check_whole_permutation("uneven", total, 0.04);
    CHECK_STATUS(midq_u32_summary_merge(total, total), MIDQ_ERROR_OVERLAP);

    size_t written;
    midq_payload_info info;
    CHECK_OK(midq_u32_summary_encode(total, bytes, 51, &written));
    CHECK_OK(midq_summary_inspect(bytes, written, &info));
    CHECK(written <= 51 && !info.is_lossless && info.element_type == MIDQ_TYPE_U32 && info.count == TOTAL);
    CHECK_OK(midq_u32_summary_init(places[1], info.storage_bytes - 1, MIDQ_FOCUS_EVEN, &total));
    CHECK_STATUS(midq_u32_summary_decode(total, bytes, written), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_OK(midq_u32_summary_init(places[1], info.storage_bytes, MIDQ_FOCUS_EVEN, &total));
    CHECK_OK(midq_u32_summary_decode(total, bytes, written));
    check_whole_permutation("radio", total, 0.06);
}

static void deep_sleep_loses_nothing(void) {
    midq_u32_summary *awake = fresh(0), *decoded = fresh(1), *copied;
    for (uint32_t value = 1; value <= 500; value++) CHECK_OK(midq_u32_summary_push(awake, value));
    CHECK_OK(midq_u32_summary_decode(decoded, bytes, save(awake, bytes)));
    memcpy(places[2], places[0], SMALL);
    CHECK_OK(midq_u32_summary_attach(places[2], SMALL, &copied));
    for (uint32_t value = 501; value <= 1000; value++) {
        CHECK_OK(midq_u32_summary_push(awake, value));
        CHECK_OK(midq_u32_summary_push(decoded, value));
        CHECK_OK(midq_u32_summary_extend(copied, &value, 1));
    }
    size_t len = save(awake, bytes);
    CHECK(is_saved_as(decoded, bytes, len) && is_saved_as(copied, bytes, len));
}

static void damaged_bytes_change_nothing(void) {
    midq_u32_summary *source = fresh(0), *target = part(1, 0, 10);
    for (uint32_t value = 1; value <= 1000; value++) CHECK_OK(midq_u32_summary_push(source, value));
    size_t len = save(source, bytes);
    memcpy(places[2], places[1], SMALL);
    for (size_t prefix = 0; prefix < len; prefix++) {
        midq_status expected = prefix < 4 ? MIDQ_ERROR_TRUNCATED : MIDQ_ERROR_CORRUPT;
        CHECK_STATUS(midq_u32_summary_decode(target, bytes, prefix), expected);
    }
    for (size_t bit = 0; bit < 8 * len; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        CHECK_STATUS(midq_u32_summary_decode(target, bytes, len), MIDQ_ERROR_CORRUPT);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    /* The example in docs/format.md, and the same with its version raised to 3. */
    static const uint8_t of_u16[] = {0x22, 0x08, 0xA9, 0x40, 0x1C, 0x20, 0x65, 0x44, 0xCA, 0x92, 0x4A};
    static const uint8_t newer[] = {0x32, 0x08, 0xA9, 0x40, 0x1C, 0x20, 0x65, 0x44, 0xCA, 0xC1, 0xB4};
    CHECK_STATUS(midq_u32_summary_decode(target, of_u16, sizeof of_u16), MIDQ_ERROR_WRONG_TYPE);
    CHECK_STATUS(midq_u32_summary_decode(target, newer, sizeof newer), MIDQ_ERROR_NEWER_VERSION);
    CHECK(memcmp(places[1], places[2], SMALL) == 0);
}

static void the_count_never_wraps(void) {
    midq_u32_summary *summary = fresh(0);
    CHECK_OK(midq_u32_summary_extend(summary, (const uint32_t[]){1, 2, 3}, 3));
    for (int doublings = 1; doublings <= 64; doublings++) {
        midq_u32_estimate median;
        memcpy(places[1], places[0], SMALL);
        midq_status status = midq_u32_summary_merge(summary, (midq_u32_summary *)places[1]);
        CHECK_STATUS(status, doublings <= 58 ? MIDQ_OK : MIDQ_ERROR_OVERFLOW);
        CHECK(info_of(summary).count == 3ull << (doublings <= 58 ? doublings : 58));
        CHECK_OK(midq_u32_summary_quantile(summary, 0.5, &median));
        CHECK(median.lower == 2 && median.upper == 2 && median.rank_error == 0);
    }
    /* Counters wider than 32 bits give the same bytes everywhere too. */
    summary = fresh(0);
    for (uint32_t i = 0; i < 600; i++) CHECK_OK(midq_u32_summary_push_count(summary, permuted(i), 1ull << i % 40));
    show_payload("wide", bytes, save(summary, bytes));
}

static void ties_are_exact(void) {
    midq_u32_summary *summary = fresh(0);
    for (uint32_t i = 0; i < TOTAL; i++) {
        CHECK_OK(midq_u32_summary_push(summary, permuted(i) < 99200 ? 10 + permuted(i) % 10 : 5000));
    }
    midq_u32_estimate estimate;
    CHECK_OK(midq_u32_summary_quantile(summary, 0.99, &estimate));
    CHECK(estimate.lower == 19 && estimate.upper == 19);
    CHECK_OK(midq_u32_summary_quantile(summary, 0.995, &estimate));
    CHECK(estimate.lower == 5000 && estimate.upper == 5000);

    CHECK_OK(midq_u32_summary_reset(summary));
    CHECK_STATUS(midq_u32_summary_quantile(summary, 0.5, &estimate), MIDQ_ERROR_EMPTY);
    CHECK_OK(midq_u32_summary_push_count(summary, 512, 60000));
    CHECK_OK(midq_u32_summary_push_count(summary, 900, 10000));
    CHECK_OK(midq_u32_summary_push_count(summary, 513, 30000));
    double mid, cdf_error;
    midq_u32_fixed fixed;
    midq_quartiles quartiles;
    CHECK_OK(midq_u32_summary_exact_quantile(summary, 0.5, MIDQ_METHOD_MID, &mid));
    CHECK_NEAR(mid, 512 + 4 / 9.0, 1e-9);
    CHECK_OK(midq_u32_summary_exact_quantile_fixed(summary, (midq_ratio){85, 100}, MIDQ_METHOD_MID, &fixed));
    CHECK(fixed.whole == 706 && fixed.fraction == 0x80000000u);
    CHECK_OK(midq_u32_summary_quartiles(summary, &quartiles));
    CHECK(quartiles.is_exact && quartiles.q2 == mid);

    midq_u32_knot knots[3];
    size_t written;
    CHECK_STATUS(midq_u32_summary_knots(summary, knots, 2, &written), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_OK(midq_u32_summary_knots(summary, knots, 3, &written));
    CHECK(written == 3 && knots[1].value == 513 && knots[1].most_below == 60000 && knots[1].least_through == 90000);

    midq_u32_distribution distribution;
    uint64_t count;
    CHECK_OK(midq_u32_distribution_from_summary(summary, places[1], SMALL, &distribution, &cdf_error));
    CHECK_OK(midq_u32_distribution_mean(&distribution, &mid));
    CHECK(cdf_error == 0 && is_near(mid, 551.1, 1e-9));
    summary = part(0, 0, 5000);
    CHECK_STATUS(midq_u32_summary_exact_quantile(summary, 0.5, MIDQ_METHOD_MID, &mid), MIDQ_ERROR_APPROXIMATE);
    CHECK_OK(midq_u32_distribution_from_summary(summary, places[1], MIDQ_U32_COUNTS_BYTES(48), &distribution,
                                                &cdf_error));
    CHECK_OK(midq_u32_distribution_count(&distribution, &count));
    CHECK(count == 5000 && cdf_error > 0 && cdf_error < 0.03);

    /* An array for the capacity is enough, although there are more knots. */
    midq_u32_knot outline[48];
    CHECK_OK(midq_u32_summary_knots(summary, outline, COUNT(outline), &written));
    CHECK(info_of(summary).knots > 48 && written > 40 && outline[written - 1].least_through == 5000);
}

static void floats_refuse_nan_and_keep_infinities(void) {
    const float values[] = {7, NAN, -INFINITY, -0.0f, INFINITY};
    midq_f32_summary *summary;
    midq_f32_estimate estimate;
    midq_summary_info info;
    size_t count;
    CHECK_OK(midq_f32_summary_init(places[0], SMALL, MIDQ_FOCUS_TAILS, &summary));
    CHECK_STATUS(midq_f32_summary_push(summary, NAN), MIDQ_ERROR_NAN);
    CHECK_STATUS(midq_f32_summary_extend(summary, values, COUNT(values)), MIDQ_ERROR_NAN);
    CHECK_OK(midq_f32_summary_extend_skipping_nans(summary, values, COUNT(values), &count));
    CHECK_OK(midq_f32_summary_info(summary, &info));
    CHECK(count == 1 && info.count == 4 && info.refused == 3 && info.is_exact && info.focus == MIDQ_FOCUS_TAILS);
    CHECK_OK(midq_f32_summary_quantile(summary, 1, &estimate));
    CHECK(estimate.value == INFINITY);
    CHECK_STATUS(midq_f32_summary_quantile(summary, NAN, &estimate), MIDQ_ERROR_INVALID_PROBABILITY);

    uint32_t random = 1;
    /* The search has ways of its own from 32, 65, 129, 257 and 513 knots, which are 1.5 for each unit of capacity. */
    static const size_t capacities[] = {21, 22, 43, 44, 85, 86, 171, 172, 341, 343};
    for (size_t size = 0; size < COUNT(capacities); size++) {
        CHECK_OK(midq_f32_summary_init(places, MIDQ_F32_SUMMARY_BYTES(capacities[size]), size % 2, &summary));
        for (int i = 0; i < 10000; i++) {
            CHECK_OK(midq_f32_summary_push(summary, (float)(int32_t)next_random(&random) / 4096));
        }
        CHECK_OK(midq_f32_summary_quantile(summary, 0.3, &estimate));
        show("quantile", estimate.value);
        show("its error", estimate.rank_error);
        CHECK_OK(midq_f32_summary_encode(summary, bytes, size % 3 == 0 ? 51 : sizeof bytes, &count));
        show_payload("floats", bytes, count);
    }
}

static void bad_arguments_are_refused(void) {
    const size_t least = MIDQ_U32_SUMMARY_BYTES(MIDQ_SUMMARY_MIN_CAPACITY);
    midq_u32_summary *summary = NULL;
    size_t written = 7;
    for (int offset = 1; offset < 8; offset++) {
        CHECK_STATUS(midq_u32_summary_init((char *)places + offset, SMALL, 0, &summary), MIDQ_ERROR_MISALIGNED);
    }
    CHECK_STATUS(midq_u32_summary_init(places, least - 1, 0, &summary), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(midq_u32_summary_init(places, SMALL, 200, &summary), MIDQ_ERROR_UNKNOWN_CODE);
    CHECK_STATUS(midq_u32_summary_init(NULL, SMALL, 0, &summary), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_u32_summary_push(summary, 1), MIDQ_ERROR_NULL_POINTER);
    CHECK_OK(midq_u32_summary_init(places, least, 0, &summary));
    CHECK(info_of(summary).capacity == MIDQ_SUMMARY_MIN_CAPACITY);
    CHECK_OK(midq_u32_summary_extend(summary, NULL, 0));
    CHECK_STATUS(midq_u32_summary_extend(summary, NULL, 1), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_u32_summary_extend(summary, (uint32_t *)places + 9, 1), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_u32_summary_encode(summary, (uint8_t *)places + 40, 51, &written), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_u32_summary_encode(summary, bytes, 3, &written), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK(written == 7);
    void *inside = places[1];
    double cdf_error;
    CHECK_STATUS(midq_u32_summary_init(inside, SMALL, 0, inside), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_u32_summary_encode(summary, inside, 51, inside), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_u32_summary_knots(summary, inside, 8, inside), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_u32_summary_extend_skipping_nans(summary, NULL, 0, (void *)places), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_u32_distribution_from_summary(summary, inside, SMALL, inside, &cdf_error), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_f32_summary_push((midq_f32_summary *)summary, 1), MIDQ_ERROR_UNINITIALIZED);
    memset(places, 0, sizeof places);
    CHECK_STATUS(midq_u32_summary_push(summary, 1), MIDQ_ERROR_UNINITIALIZED);
}

int main(void) {
    merging_keeps_the_bounds();
    deep_sleep_loses_nothing();
    damaged_bytes_change_nothing();
    the_count_never_wraps();
    ties_are_exact();
    floats_refuse_nan_and_keep_infinities();
    bad_arguments_are_refused();
    return 0;
}
