/* Hosseini's summaries, on the worked examples. */
#include "check.h"

static void points_and_brackets(void) {
    int32_t data[] = {9, 10, 11, 21, 26, 48, 56, 60, 60, 99}, points[5];
    const int32_t best[] = {9, 11, 26, 56, 60};
    midq_i32_distribution sample;
    midq_i32_bracket bracket;
    CHECK_OK(midq_i32_distribution_from_sorted(data, COUNT(data), &sample));
    CHECK_OK(midq_i32_distribution_best_points(&sample, points, COUNT(points)));
    CHECK(memcmp(points, best, sizeof best) == 0);
    CHECK_STATUS(midq_i32_distribution_best_points(&sample, data, 5), MIDQ_ERROR_OVERLAP);

    CHECK_OK(midq_i32_distribution_quantile_with_missing(&sample, 2, 0.5, &bracket));
    CHECK(bracket.lower == 21 && bracket.value == 26 && bracket.upper == 48);
    CHECK_NEAR(bracket.rank_error, 1.0 / 12, 1e-14);
    CHECK_OK(midq_i32_distribution_quantile_with_contaminated(&sample, 2, 0.5, &bracket));
    CHECK(bracket.lower == 21 && bracket.upper == 48 && bracket.has_lower && bracket.has_upper);
    CHECK_NEAR(bracket.lowest_level, 0.375, 1e-14);
    CHECK_NEAR(bracket.highest_level, 0.625, 1e-14);
    CHECK_OK(midq_i32_distribution_quantile_with_missing(&sample, 2, 0.1, &bracket));
    CHECK(!bracket.has_lower && bracket.lower == INT32_MIN && bracket.upper == 10);
    CHECK_STATUS(midq_i32_distribution_quantile_with_contaminated(&sample, 10, 0.5, &bracket),
                 MIDQ_ERROR_TOO_FEW_VALUES);
    show("rank error", bracket.rank_error);
}

static void blocks(void) {
    static MIDQ_STORAGE(storage[2], MIDQ_F32_COARSENING_BYTES(6));
    midq_f32_coarsening *part[2];
    midq_f32_bracket median;
    float block[12];
    CHECK_STATUS(midq_f32_coarsening_init(storage, sizeof storage, 0, part), MIDQ_ERROR_INVALID_PARAMETER);
    for (size_t side = 0; side < 2; side++) {
        for (size_t index = 0; index < 12; index++) block[index] = (float)(24 - 12 * side - index);
        CHECK_OK(midq_f32_coarsening_init(storage[side], sizeof storage[side], 3, &part[side]));
        CHECK_STATUS(midq_f32_coarsening_quantile(part[side], 0.5, MIDQ_METHOD_LEFT, &median), MIDQ_ERROR_EMPTY);
        size_t none = 1;
        CHECK_OK(midq_f32_coarsening_kept(part[side], NULL, 0, &none));
        CHECK(none == 0);
        CHECK_OK(midq_f32_coarsening_add_block(part[side], block, 12));
    }
    CHECK_STATUS(midq_f32_coarsening_merge(part[0], part[0]), MIDQ_ERROR_OVERLAP);
    void *inside = storage[0];
    CHECK_STATUS(midq_f32_coarsening_init(inside, sizeof storage[0], 3, inside), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_f32_coarsening_quantile(part[0], 0.5, MIDQ_METHOD_LEFT, inside), MIDQ_ERROR_OVERLAP);
    CHECK_OK(midq_f32_coarsening_merge(part[0], part[1]));
    CHECK_STATUS(midq_f32_coarsening_add_block(part[0], block, 12), MIDQ_ERROR_FULL);
    const float every_third[] = {3, 6, 9, 15, 18, 21};
    uint64_t count;
    size_t len = 0;
    CHECK_OK(midq_f32_coarsening_count(part[0], &count));
    CHECK_STATUS(midq_f32_coarsening_kept(part[0], block, 5, &len), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(midq_f32_coarsening_kept(part[0], inside, 6, &len), MIDQ_ERROR_OVERLAP);
    CHECK_OK(midq_f32_coarsening_kept(part[0], block, COUNT(block), &len));
    CHECK(count == 24 && len == 6 && memcmp(block, every_third, sizeof every_third) == 0);
    CHECK_OK(midq_f32_coarsening_quantile(part[0], 0.5, MIDQ_METHOD_LEFT, &median));
    CHECK(median.lower == 9 && median.value == 9 && median.upper == 15);
    CHECK_NEAR(median.rank_error, 0.125, 1e-14);
    show("rank error", median.rank_error);
}

int main(void) {
    points_and_brackets();
    blocks();
    return 0;
}
