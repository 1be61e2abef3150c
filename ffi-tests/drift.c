/* Drift in every pairing of summaries and samples. */
#include <math.h>

#include "check.h"

static MIDQ_STORAGE(first_storage, 2560);
static MIDQ_STORAGE(second_storage, 2560);

static int contains(midq_interval bounds, double value) {
    return bounds.lower <= value && value <= bounds.upper;
}

static int is_exactly(midq_interval bounds, double value) {
    return bounds.lower == value && bounds.upper == value;
}

static midq_u32_summary *permutation(void *storage, uint32_t step, uint32_t offset) {
    midq_u32_summary *summary;
    CHECK_OK(midq_u32_summary_init(storage, 2560, MIDQ_FOCUS_EVEN, &summary));
    for (uint32_t index = 0; index < 100000; index++)
        CHECK_OK(midq_u32_summary_push(summary, step * index % 100000 + offset));
    return summary;
}

static void summary_error_is_not_drift(void) {
    midq_u32_summary *shuffled = permutation(first_storage, 7919, 0);
    midq_u32_drift drift;
    CHECK_OK(midq_u32_drift_summaries(shuffled, permutation(second_storage, 1, 0), NULL, 0, 0.05, &drift));
    CHECK(contains(drift.distance, 0) && drift.verdict == MIDQ_VERDICT_NOT_DRIFTED);
    CHECK(drift.direction == MIDQ_DIRECTION_NONE && drift.shift_direction == MIDQ_DIRECTION_NONE);
    midq_verdict verdict;
    CHECK_OK(midq_drift_verdict(drift.shift, 1, &verdict));
    CHECK(verdict == MIDQ_VERDICT_CANNOT_TELL);

    CHECK_OK(midq_u32_drift_summaries(shuffled, permutation(second_storage, 7919, 10000), NULL, 0, 0.05, &drift));
    CHECK(contains(drift.distance, 0.1) && contains(drift.shift, 10000));
    CHECK(drift.verdict == MIDQ_VERDICT_DRIFTED && drift.direction == MIDQ_DIRECTION_UP);
    CHECK(drift.shift_to - drift.shift_from == drift.shift.lower);
    show("distance", drift.distance.upper);
    show("sup", drift.sup.lower);
    show("integral", drift.integral.upper);
    show("level", drift.shift_level);
}

static void exact_data_gives_single_values(void) {
    const float data[2][4] = {{3, 4, 5, 6}, {1, 2, 3, 4}};
    midq_f32_distribution sample[2];
    midq_f32_summary *summary[2];
    midq_f32_drift drift[4];
    CHECK_OK(midq_f32_summary_init(first_storage, 2560, MIDQ_FOCUS_EVEN, &summary[0]));
    CHECK_OK(midq_f32_summary_init(second_storage, 2560, MIDQ_FOCUS_TAILS, &summary[1]));
    CHECK_STATUS(midq_f32_drift_summaries(summary[0], summary[1], NULL, 0, 0.5, drift), MIDQ_ERROR_EMPTY);
    for (size_t side = 0; side < 2; side++) {
        CHECK_OK(midq_f32_distribution_from_sorted(data[side], 4, &sample[side]));
        CHECK_OK(midq_f32_summary_extend(summary[side], data[side], 4));
    }
    CHECK_OK(midq_f32_drift_summaries(summary[0], summary[1], NULL, 0, 0.5, &drift[0]));
    CHECK_OK(midq_f32_drift_distributions(&sample[0], &sample[1], NULL, 0, 0.5, &drift[1]));
    CHECK_OK(midq_f32_drift_summary_distribution(summary[0], &sample[1], NULL, 0, 0.5, &drift[2]));
    CHECK_OK(midq_f32_drift_distribution_summary(&sample[0], summary[1], NULL, 0, 0.5, &drift[3]));
    for (const midq_f32_drift *each = drift; each < drift + 4; each++) {
        CHECK(is_exactly(each->distance, 0.5) && is_exactly(each->shift, 2));
        CHECK(is_exactly(each->sup, 0.5) && is_exactly(each->integral, 0.375));
        CHECK(each->place == 2 && each->direction == MIDQ_DIRECTION_DOWN);
        CHECK(each->shift_from == 3 && each->shift_to == 1 && each->shift_direction == MIDQ_DIRECTION_DOWN);
        CHECK(each->verdict == MIDQ_VERDICT_NOT_DRIFTED);
    }

    const double outer[] = {0, 0.25, 0.75, 1}, backwards[] = {0.5, 0.25};
    CHECK_OK(midq_f32_drift_summaries(summary[0], summary[1], outer, 2, 0.4, drift));
    CHECK(is_exactly(drift->integral, 0.125) && drift->verdict == MIDQ_VERDICT_DRIFTED);
    CHECK_STATUS(midq_f32_drift_summaries(summary[0], summary[1], backwards, 1, 0.5, drift),
                 MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_f32_drift_summaries(summary[0], summary[1], NULL, 1, 0.5, drift), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_f32_drift_summaries(summary[0], NULL, NULL, 0, 0.5, drift), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_f32_drift_summaries(summary[0], summary[1], NULL, 0, NAN, drift), MIDQ_ERROR_NAN);
    CHECK(is_exactly(drift->integral, 0.125));
}

static void floats_and_doubles_of_the_same_readings_agree(void) {
    const float singles[] = {0.1f, 0.3f};
    const double doubles[] = {0.1, 0.3, 0.3, 0.3};
    midq_f32_distribution sample;
    midq_f32_summary *narrow;
    midq_f64_summary *wide;
    midq_f32_drift drift[4];
    CHECK_OK(midq_f32_distribution_from_sorted(singles, 2, &sample));
    CHECK_OK(midq_f32_summary_init(first_storage, 2560, MIDQ_FOCUS_EVEN, &narrow));
    CHECK_OK(midq_f64_summary_init(second_storage, 2560, MIDQ_FOCUS_EVEN, &wide));
    CHECK_OK(midq_f32_summary_extend(narrow, singles, 2));
    CHECK_OK(midq_f64_summary_extend(wide, doubles, 4));
    CHECK_OK(midq_drift_f32_summary_f64_summary(narrow, wide, NULL, 0, 0.3, &drift[0]));
    CHECK_OK(midq_drift_f32_distribution_f64_summary(&sample, wide, NULL, 0, 0.3, &drift[1]));
    CHECK_OK(midq_drift_f64_summary_f32_summary(wide, narrow, NULL, 0, 0.3, &drift[2]));
    CHECK_OK(midq_drift_f64_summary_f32_distribution(wide, &sample, NULL, 0, 0.3, &drift[3]));
    for (size_t each = 0; each < 4; each++) {
        CHECK(is_exactly(drift[each].distance, 0.25) && drift[each].place == singles[0]);
        CHECK(drift[each].direction == (each < 2 ? MIDQ_DIRECTION_UP : MIDQ_DIRECTION_DOWN));
    }
}

int main(void) {
    summary_error_is_not_drift();
    exact_data_gives_single_values();
    floats_and_doubles_of_the_same_readings_agree();
    return 0;
}
