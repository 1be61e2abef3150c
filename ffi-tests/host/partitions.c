/* Data in many parts: the lanes of an array, a fleet's payloads, and the partitions of a second pass. */
#include "../check.h"
#include <math.h>

static void interleaved_channels(void) {
    const float frames[] = {10, 500, 30, 700, 20, 600, 40, NAN};
    midq_axis axes[] = {{2, 1}, {3, 2}};
    midq_lanes lanes = {axes, 1, 1, 0};
    double levels[] = {0.5, 0.75}, reals[4];
    float scratch[8], picked[4];
    size_t wanted;
    CHECK_OK(midq_f32_lanes_scratch_len(frames, 8, &lanes, 2, &wanted));
    CHECK(wanted >= 3 && wanted <= COUNT(scratch));
    CHECK_OK(midq_f32_lanes_quantiles(frames, 8, &lanes, levels, 2, MIDQ_METHOD_LINEAR, scratch, 3, reals));
    CHECK(reals[0] == 20 && reals[1] == 25 && reals[2] == 600 && reals[3] == 650);
    CHECK_STATUS(midq_f32_lanes_quantiles(frames, 8, &lanes, levels, 2, MIDQ_METHOD_LINEAR, scratch, 2, reals),
                 MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(midq_f32_lanes_quantiles(frames, 5, &lanes, levels, 2, MIDQ_METHOD_LINEAR, scratch, 8, reals),
                 MIDQ_ERROR_INDEX_OUT_OF_RANGE);
    CHECK_STATUS(midq_f32_lanes_quantile_elements(frames, 8, &lanes, levels, 2, MIDQ_METHOD_MID, scratch, 8, picked),
                 MIDQ_ERROR_NEEDS_INTERPOLATION);
    CHECK_STATUS(midq_f32_lanes_quantile_elements(frames, 8, &lanes, levels, 2, MIDQ_METHOD_LEFT, picked, 4, picked),
                 MIDQ_ERROR_OVERLAP);

    axes[1].len = 4;
    CHECK_STATUS(midq_f32_lanes_quantile_elements(frames, 8, &lanes, levels, 2, MIDQ_METHOD_LEFT, scratch, 8, picked),
                 MIDQ_ERROR_NAN);
    lanes.skip_nan = 1;
    CHECK_OK(midq_f32_lanes_quantile_elements(frames, 8, &lanes, levels, 2, MIDQ_METHOD_LEFT, scratch, 8, picked));
    CHECK(picked[0] == 20 && picked[1] == 30 && picked[2] == 600 && picked[3] == 700);
}

static void roundings(void) {
    const midq_rounding codes[] = {MIDQ_ROUNDING_LOWER, MIDQ_ROUNDING_HIGHER, MIDQ_ROUNDING_NEAREST,
                                   MIDQ_ROUNDING_MIDPOINT};
    const double expected[] = {20, 30, 30, 25};
    for (size_t index = 0; index < COUNT(codes); index++) {
        int16_t data[] = {40, 10, 30, 20};
        double level, answer;
        CHECK_OK(midq_rounded_level(4, 0.5, codes[index], &level));
        CHECK_OK(midq_i16_quantile(data, 4, level, MIDQ_METHOD_HF2, &answer));
        CHECK(answer == expected[index]);
    }
}

static MIDQ_STORAGE(storage[2], MIDQ_U32_SUMMARY_BYTES(32));

static midq_u32_summary *empty_summary(size_t which) {
    midq_u32_summary *summary;
    CHECK_OK(midq_u32_summary_init(storage[which], sizeof storage[which], MIDQ_FOCUS_EVEN, &summary));
    return summary;
}

static void payloads(void) {
    uint8_t bytes[3 * 64];
    size_t lengths[3], len = 0;
    for (uint32_t device = 0; device < 3; device++) {
        midq_u32_summary *summary = empty_summary(0);
        CHECK_OK(midq_u32_summary_push_count(summary, 100 * device, device + 1));
        CHECK_OK(midq_u32_summary_encode(summary, bytes + len, 64, &lengths[device]));
        len += lengths[device];
    }
    bytes[lengths[0]] ^= 1;
    midq_u32_summary *total = empty_summary(0), *scratch = empty_summary(1);
    midq_status statuses[3];
    midq_u32_estimate medians[3];
    midq_summary_info info;
    uint64_t counts[3] = {0};
    double half = 0.5;
    CHECK_OK(midq_u32_payloads_quantiles(bytes, len, lengths, 3, &half, 1, scratch, statuses, counts, medians));
    CHECK(statuses[0] == MIDQ_OK && statuses[1] == MIDQ_ERROR_CORRUPT && statuses[2] == MIDQ_OK);
    CHECK(counts[0] == 1 && counts[1] == 0 && counts[2] == 3 && medians[0].value == 0 && medians[2].value == 200);
    CHECK_STATUS(midq_u32_payloads_merge(total, bytes, len - 1, lengths, 3, scratch, statuses),
                 MIDQ_ERROR_LENGTH_MISMATCH);
    CHECK_STATUS(midq_u32_payloads_merge(total, bytes, len, lengths, 3, total, statuses), MIDQ_ERROR_OVERLAP);
    CHECK_OK(midq_u32_payloads_merge(total, bytes, len, lengths, 3, scratch, statuses));
    CHECK_OK(midq_u32_summary_info(total, &info));
    CHECK(info.count == 4 && statuses[1] == MIDQ_ERROR_CORRUPT);
}

static void second_pass(void) {
    static uint32_t data[10000], between[10000];
    for (uint32_t index = 0; index < COUNT(data); index++) data[index] = index * 7919 % COUNT(data);
    midq_u32_summary *summary = empty_summary(0);
    CHECK_OK(midq_u32_summary_extend(summary, data, COUNT(data)));
    midq_u32_second_pass plan;
    CHECK_OK(midq_u32_second_pass_plan(summary, 0.5, MIDQ_METHOD_LINEAR, &plan));
    CHECK(plan.count == 10000 && plan.room < 2000 && plan.marks[1] <= 4999 && plan.marks[2] >= 5000);

    midq_u32_second_pass early = plan, late = plan;
    size_t first, second;
    double median;
    uint32_t left;
    CHECK_STATUS(midq_u32_second_pass_scan(&early, data, 4000, between, 1, &first), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_OK(midq_u32_second_pass_scan(&early, data, 4000, between, plan.room, &first));
    CHECK(early.seen == 4000 && early.gathered == first);
    CHECK_STATUS(midq_u32_second_pass_quantile(&early, between, first, 0.5, MIDQ_METHOD_LINEAR, &median),
                 MIDQ_ERROR_DIFFERENT_DATA);
    CHECK_OK(midq_u32_second_pass_scan(&late, data + 4000, 6000, between + first, plan.room - first, &second));
    CHECK_OK(midq_u32_second_pass_merge(&early, &late));
    CHECK_STATUS(midq_u32_second_pass_merge(&early, &late), MIDQ_ERROR_DIFFERENT_DATA);
    CHECK(early.below == plan.marks[1] && early.ties[1] == 1 && early.marks[3] == plan.marks[2] + 1);
    CHECK_OK(midq_u32_second_pass_quantile(&early, between, first + second, 0.5, MIDQ_METHOD_LINEAR, &median));
    CHECK_OK(midq_u32_second_pass_quantile_element(&early, between, first + second, 0.5, MIDQ_METHOD_LEFT, &left));
    CHECK(median == 4999.5 && left == 4999);
}

int main(void) {
    interleaved_channels();
    roundings();
    payloads();
    second_pass();
    return 0;
}
