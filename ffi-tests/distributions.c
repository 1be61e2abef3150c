/* Each way to make a distribution, and each query of one, against values worked by hand. */
#include "check.h"

static double out;

#define EXPECT(call, expected)               \
    do {                                     \
        CHECK_OK(call);                      \
        CHECK_NEAR(out, (expected), 1e-13);  \
        show(#expected, out);                \
    } while (0)

/* The values 1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7, however they are held. */
static void check_tied_law(const midq_i16_distribution *law) {
    int16_t element;
    double ranks[2];
    EXPECT(midq_i16_distribution_cdf(law, 4, &out), 7.0 / 11);
    EXPECT(midq_i16_distribution_cdf_below(law, 4, &out), 4.0 / 11);
    EXPECT(midq_i16_distribution_pmf(law, 4, &out), 3.0 / 11);
    EXPECT(midq_i16_distribution_mid_cdf(law, 4, &out), 0.5);
    EXPECT(midq_i16_distribution_continuous_cdf(law, 4.5, &out), 13.0 / 22);
    EXPECT(midq_i16_distribution_quantile_ratio(law, (midq_ratio){13, 22}, MIDQ_METHOD_MID, &out), 4.5);
    EXPECT(midq_i16_distribution_quantile(law, 4.0 / 11, MIDQ_METHOD_RIGHT, &out), 4);
    CHECK(midq_i16_distribution_quantile_element(law, 4.0 / 11, MIDQ_METHOD_LEFT, &element) == MIDQ_OK && element == 3);
    EXPECT(midq_i16_distribution_mean(law, &out), 45.0 / 11);
    EXPECT(midq_i16_distribution_variance(law, &out), 362.0 / 121);
    EXPECT(midq_i16_distribution_mid_transform_variance(law, &out), 107.0 / 1331);
    EXPECT(midq_i16_distribution_loss(law, 7, 4, &out), 3.0 / 11);
    EXPECT(midq_i16_distribution_penalised_loss(law, 4, 7, 3.0 / 11, &out), 6.0 / 11);
    EXPECT(midq_i16_distribution_mean_loss(law, 0, &out), (1 - 3 * 21.0 / 121 + 2 * 47.0 / 1331) / 3);
    EXPECT(midq_i16_distribution_quantile_loss(law, 6.5, 0.5, &out), 3.0 / 11);
    EXPECT(midq_i16_distribution_rank_error(law, 6.5, 0.5, &out), 10.0 / 11 - 0.5);
    CHECK_OK(midq_i16_distribution_mid_transform(law, (int16_t[]){7, 3}, 2, ranks));
    CHECK(ranks[0] == 21.0 / 22 && ranks[1] == 3.0 / 11);
}

static void check_counted_law(const midq_i16_distribution *law) {
    uint64_t count;
    midq_i16_fixed fixed;
    check_tied_law(law);
    CHECK(midq_i16_distribution_count(law, &count) == MIDQ_OK && count == 11);
    EXPECT(midq_i16_distribution_adjusted_variance(law, &out), 362.0 / 110);
    EXPECT(midq_i16_distribution_quantile(law, 0.75, MIDQ_METHOD_LINEAR, &out), 5.5);
    EXPECT(midq_i16_distribution_quantile_by_position(law, 0.75, 0.5, &out), 5.75);
    CHECK_OK(midq_i16_distribution_quantile_fixed(law, (midq_ratio){3, 4}, MIDQ_METHOD_HF5, &fixed));
    CHECK(fixed.whole == 5 && fixed.fraction == 0xC0000000u);
}

static void every_kind_of_distribution(void) {
    int16_t data[] = {4, 7, 3, 1, 6, 4, 2, 5, 3, 4, 6};
    const int16_t values[] = {4, 7, 3, 1, 6, 2, 5, 4, 9};
    const uint64_t counts[] = {2, 1, 2, 1, 2, 1, 1, 1, 0};
    const double weights[] = {0.5, 0.25, 0.5, 0.25, 0.5, 0.25, 0.25, 0.25, 0};
    const uint32_t bins[] = {0, 0, 1, 1, 2, 3, 1, 2, 1, 0};
    static MIDQ_STORAGE(table, MIDQ_I16_WEIGHTS_BYTES(9));
    midq_i16_distribution law;

    CHECK_OK(midq_i16_distribution_from_unsorted(data, COUNT(data), &law));
    check_counted_law(&law);
    CHECK_OK(midq_i16_distribution_from_histogram(-1, bins, COUNT(bins), &law));
    check_counted_law(&law);
    CHECK_OK(midq_i16_distribution_from_counts(values, counts, 9, table, MIDQ_I16_COUNTS_BYTES(9), &law));
    check_counted_law(&law);
    CHECK_OK(midq_i16_distribution_from_weights(values, weights, 9, table, sizeof table, &law));
    check_tied_law(&law);
    CHECK_STATUS(midq_i16_distribution_quantile(&law, 0.5, MIDQ_METHOD_LINEAR, &out), MIDQ_ERROR_NEEDS_COUNTS);
}

static void quartiles_and_distances(void) {
    float data[] = {60, 9, 99, 10, 56, 11, 21, 60, 26, 48}, far[] = {-61, 0, 130, 131, 200};
    midq_f32_distribution g, f;
    midq_quartiles quartiles, again;
    midq_outliers outliers;
    bool is_outlier;

    CHECK_OK(midq_f32_quartiles(data, COUNT(data), &quartiles));
    CHECK(quartiles.q1 == 11 && quartiles.q2 == 37 && quartiles.has_shape && quartiles.is_exact);
    CHECK_NEAR(quartiles.q3, 176.0 / 3, 1e-13);
    CHECK_NEAR(quartiles.skewness, 1.0 / 44, 1e-15);
    CHECK(!strcmp(midq_tail_name(quartiles.left_tail), "short") && quartiles.right_tail == MIDQ_TAIL_MEDIUM);
    EXPECT(midq_quartiles_score(&quartiles, 781.0 / 6, &out), 1);
    CHECK(midq_quartiles_is_outlier(&quartiles, -60.5, &is_outlier) == MIDQ_OK && !is_outlier);
    CHECK_OK(midq_f32_distribution_from_unsorted(data, COUNT(data), &g));
    CHECK(midq_f32_distribution_quartiles(&g, &again) == MIDQ_OK && again.right_score == quartiles.right_score);
    CHECK_OK(midq_f32_distribution_from_sorted(far, COUNT(far), &f));
    CHECK(midq_f32_distribution_outliers(&f, &quartiles, &outliers) == MIDQ_OK && outliers.low == 1 && outliers.high == 2);

    const float before[] = {1, 2, 2, 3}, after[] = {2, 3, 3, 3};
    CHECK_OK(midq_f32_distribution_from_sorted(before, 4, &g));
    CHECK_OK(midq_f32_distribution_from_sorted(after, 4, &f));
    EXPECT(midq_f32_distribution_wasserstein(&g, &f, &out), 0.75);
    EXPECT(midq_f32_loss(data, COUNT(data), 60, 11, &out), 0.4);
    EXPECT(midq_f32_box_loss((float[]){1, 1, 2, 5, 3, 3, 4, 2}, 8, (float[]){1, 4}, (float[]){5, 1}, 2, &out), 0.5);
    EXPECT(midq_plotting_position(10, 0, 0.5, &out), 0.05);
}

static void a_sample_refuses_what_does_not_fit(void) {
    static MIDQ_STORAGE(storage, MIDQ_I16_SAMPLE_BYTES(11));
    const int16_t first[] = {4, 7, 3, 1, 6, 4, 2, 5, 3, 4};
    midq_i16_sample *sample;
    midq_i16_distribution law;
    int16_t *values;
    size_t len;

    CHECK_OK(midq_i16_sample_init(storage, MIDQ_I16_SAMPLE_BYTES(11), &sample));
    CHECK_OK(midq_i16_sample_extend(sample, first, COUNT(first)));
    CHECK_STATUS(midq_i16_sample_extend(sample, first, 2), MIDQ_ERROR_FULL);
    CHECK_OK(midq_i16_sample_push(sample, 6));
    CHECK_STATUS(midq_i16_sample_push(sample, 8), MIDQ_ERROR_FULL);
    CHECK_OK(midq_i16_sample_values(sample, &values, &len));
    CHECK(len == 11 && !memcmp(values, first, sizeof first));
    CHECK_OK(midq_i16_distribution_from_sample(sample, &law));
    check_counted_law(&law);
    CHECK_OK(midq_i16_sample_reset(sample));
    CHECK_STATUS(midq_i16_distribution_from_sample(sample, &law), MIDQ_ERROR_EMPTY);
}

int main(void) {
    every_kind_of_distribution();
    quartiles_and_distances();
    a_sample_refuses_what_does_not_fit();
    return 0;
}
