/* Scores, component correlations and conditional quantiles, on columns of two element types. */
#include "check.h"

enum { ROWS = 11 };
static const float X[ROWS] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
static const uint16_t Y[ROWS] = {1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7};
static uint64_t scratch[ROWS];
static MIDQ_STORAGE(x_ranks, MIDQ_SCORES_BYTES(ROWS));
static MIDQ_STORAGE(y_ranks, MIDQ_SCORES_BYTES(ROWS));
static MIDQ_STORAGE(storage, MIDQ_DEPENDENCE_BYTES(3, 2));
static midq_scores x, y;
static midq_dependence fit;

static void correlations(void) {
    double matrix[4], value;
    CHECK_OK(midq_scores_correlations(&x, &y, matrix, 4));
    CHECK_NEAR(matrix[0], 0.986269371281129, 1e-12);
    CHECK_NEAR(matrix[1], -0.003300383956000, 1e-12);
    CHECK_NEAR(matrix[3], 0.977618481692930, 1e-12);
    show("spearman", matrix[0]);

    /* The middle of 11 untied ranks has the scores 0 and -10 / sqrt(78). */
    double scores[2];
    CHECK_OK(midq_scores_at(&x, 0.5, scores, 2));
    CHECK_NEAR(scores[0], 0, 1e-15);
    CHECK_NEAR(scores[1], -1.132277034144596, 1e-14);
    double y_scores[2];
    CHECK_OK(midq_scores_at(&y, 0.25, y_scores, 2));
    CHECK_OK(midq_scores_series_density(&x, &y, matrix, 4, 0.5, 0.25, &value));
    CHECK_NEAR(value, 1 + scores[1] * (matrix[1] * y_scores[0] + matrix[3] * y_scores[1]), 1e-14);

    CHECK_STATUS(midq_scores_correlations(&x, &y, matrix, 3), MIDQ_ERROR_LENGTH_MISMATCH);
    CHECK_STATUS(midq_scores_correlations(&x, &y, (double *)y_ranks, 4), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_scores_at(&x, 1.5, scores, 2), MIDQ_ERROR_INVALID_PROBABILITY);
    static const midq_scores blank;
    CHECK_STATUS(midq_scores_correlations(&x, &blank, matrix, 4), MIDQ_ERROR_UNINITIALIZED);
}

static void density(void) {
    double value;
    CHECK_STATUS(midq_dependence_compare(&fit, 0.5, MIDQ_COMPARISON_DENSITY, 0.1, &value), MIDQ_ERROR_UNINITIALIZED);
    CHECK_STATUS(midq_dependence_fit(&x, &y, 3, storage, sizeof storage - 1, &fit), MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(midq_dependence_fit(&x, &y, 0, storage, sizeof storage, &fit), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_OK(midq_dependence_fit(&x, &y, 3, storage, sizeof storage, &fit));
    CHECK_OK(midq_dependence_compare(&fit, x.mid_ranks[0], MIDQ_COMPARISON_DENSITY, 0.1, &value));
    CHECK_NEAR(value, 2.402254718, 1e-8);
    show("density", value);
    CHECK_OK(midq_dependence_compare(&fit, x.mid_ranks[0], MIDQ_COMPARISON_INVERSE, 0.5, &value));
    CHECK_NEAR(value, 0.208137795, 1e-8);
    show("inverse", value);

    midq_u16_distribution all;
    uint16_t median;
    CHECK_OK(midq_u16_distribution_from_sorted(Y, ROWS, &all));
    CHECK_OK(midq_u16_dependence_quantile(&fit, &all, x.mid_ranks[0], 0.5, &median));
    CHECK(median == 3);
}

static void rows_with_one_value(void) {
    const uint16_t gear[] = {1, 2, 1, 2, 2}, speed[] = {11, 24, 9, 31, 27};
    uint16_t room[3];
    double median;
    CHECK_OK(midq_u16_conditional_quantile(gear, speed, 5, 2, 0.5, MIDQ_METHOD_LEFT, room, 3, &median));
    CHECK(median == 27);
    CHECK_STATUS(midq_u16_conditional_quantile(gear, speed, 5, 3, 0.5, MIDQ_METHOD_LEFT, room, 3, &median),
                 MIDQ_ERROR_UNDEFINED);
    CHECK_STATUS(midq_u16_conditional_quantile(gear, speed, 5, 2, 0.5, MIDQ_METHOD_LEFT, room, 2, &median),
                 MIDQ_ERROR_BUFFER_TOO_SMALL);
}

int main(void) {
    CHECK_STATUS(midq_f32_scores(NULL, 0, 2, NULL, 0, NULL, 0, &x), MIDQ_ERROR_EMPTY);
    CHECK_STATUS(midq_f32_scores(X, ROWS, MIDQ_MAX_ORDER + 1, scratch, ROWS, x_ranks, sizeof x_ranks, &x),
                 MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_f32_scores(X, ROWS, 2, scratch, ROWS, scratch, sizeof scratch, &x), MIDQ_ERROR_OVERLAP);
    CHECK_STATUS(midq_f32_scores(X, ROWS, 2, scratch, ROWS - 1, x_ranks, sizeof x_ranks, &x),
                 MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_STATUS(midq_f32_scores(X, ROWS, 2, scratch, ROWS, x_ranks, sizeof x_ranks - 1, &x),
                 MIDQ_ERROR_BUFFER_TOO_SMALL);
    CHECK_OK(midq_f32_scores(X, ROWS, 2, scratch, ROWS, x_ranks, sizeof x_ranks, &x));
    CHECK_OK(midq_u16_scores(Y, ROWS, 2, scratch, ROWS, y_ranks, sizeof y_ranks, &y));
    CHECK(y.order == 2 && y.len == ROWS && y.mid_ranks[2] == 3.0 / 11);
    correlations();
    density();
    rows_with_one_value();
    return 0;
}
