/* Models: each family's two ways in, worked values, approximations and bad input. */
#include "check.h"
#include <math.h>

static const midq_model NORMAL = {MIDQ_FAMILY_NORMAL, 0, 1, 0, 0};

static void check_family(midq_model model, double quantile, double cdf) {
    const double levels[] = {1e-9, 0.3, 0.9};
    double values[COUNT(levels)], back[COUNT(levels)], out, density;
    CHECK_OK(midq_model_quantiles(&model, levels, COUNT(levels), values));
    CHECK_OK(midq_model_cdfs(&model, values, COUNT(values), back));
    for (size_t i = 0; i < COUNT(levels); i++) {
        CHECK_NEAR(back[i], levels[i], 1e-13);
        show(midq_family_name(model.family), values[i]);
    }
    CHECK_OK(midq_model_quantile(&model, 0.3, &out));
    CHECK(out == quantile && out == values[1]);
    CHECK_OK(midq_model_cdf(&model, quantile, &out));
    CHECK(out == cdf);
    CHECK_OK(midq_model_survival(&model, quantile, &out));
    CHECK_NEAR(out, 0.7, 1e-13);
    CHECK_OK(midq_model_upper_quantile(&model, 0.7, &out));
    CHECK_NEAR(out, quantile, 1e-12);
    CHECK_OK(midq_model_loss(&model, values[2], values[1], &out));
    CHECK_NEAR(out, 0.6, 1e-13);
    CHECK_OK(midq_model_density(&model, quantile, &density));
    CHECK_OK(midq_model_density_quantile(&model, 0.3, &out));
    CHECK_NEAR(out, density, 1e-13);
    CHECK_OK(midq_model_quantile_density(&model, 0.3, &out));
    CHECK_NEAR(out * density, 1, 1e-13);
    CHECK_OK(midq_model_score(&model, 0.3, &out));
    show("score", out);
}

/* The arguments after the shapes are those that the family's own functions take. */
#define CHECK_FAMILY(name, code, shape, second_shape, ...)                               \
    do {                                                                                 \
        double quantile, cdf;                                                            \
        CHECK_OK(midq_##name##_quantile(__VA_ARGS__, 0.3, &quantile));                   \
        CHECK_OK(midq_##name##_cdf(__VA_ARGS__, quantile, &cdf));                        \
        check_family((midq_model){code, 1, 2, shape, second_shape}, quantile, cdf);      \
    } while (0)

static void families(void) {
    CHECK_FAMILY(uniform, MIDQ_FAMILY_UNIFORM, 0, 0, 1, 2);
    CHECK_FAMILY(exponential, MIDQ_FAMILY_EXPONENTIAL, 0, 0, 1, 2);
    CHECK_FAMILY(normal, MIDQ_FAMILY_NORMAL, 0, 0, 1, 2);
    CHECK_FAMILY(logistic, MIDQ_FAMILY_LOGISTIC, 0, 0, 1, 2);
    CHECK_FAMILY(laplace, MIDQ_FAMILY_LAPLACE, 0, 0, 1, 2);
    CHECK_FAMILY(cauchy, MIDQ_FAMILY_CAUCHY, 0, 0, 1, 2);
    CHECK_FAMILY(weibull, MIDQ_FAMILY_WEIBULL, 1.5, 0, 1, 2, 1.5);
    CHECK_FAMILY(lognormal, MIDQ_FAMILY_LOGNORMAL, 0.5, 0, 1, 2, 0.5);
    CHECK_FAMILY(gamma, MIDQ_FAMILY_GAMMA, 2.5, 0, 1, 2, 2.5);
    CHECK_FAMILY(gamma, MIDQ_FAMILY_GAMMA, 300, 0, 1, 2, 300);
    CHECK_FAMILY(beta, MIDQ_FAMILY_BETA, 8, 4, 1, 2, 8, 4);
    CHECK_FAMILY(beta, MIDQ_FAMILY_BETA, 200, 300, 1, 2, 200, 300);
}

static void worked_values(void) {
    double out;
    midq_quartiles quartiles;
    midq_tail_exponents exponents;
    CHECK_OK(midq_model_score(&NORMAL, 0.975, &out));
    CHECK_NEAR(out, 1.959964, 5e-7);
    CHECK_OK(midq_gamma_quantile(0, 1, 2.5, 0.95, &out));
    CHECK_NEAR(out, 5.535249, 5e-7);
    CHECK_OK(midq_wilson_hilferty(2.5, 0.95, &out));
    CHECK_NEAR(out, 5.521973, 5e-7);
    CHECK_OK(midq_student_quantile(9, 0.975, &out));
    CHECK_NEAR(out, 2.262157, 5e-7);
    CHECK_OK(midq_student_cdf(9, out, &out));
    CHECK_NEAR(out, 0.975, 1e-14);
    CHECK_OK(midq_model_quartiles(&NORMAL, &quartiles));
    CHECK_NEAR(quartiles.right_score, 0.6097, 5e-5);
    CHECK_OK(midq_model_tail_exponents(&(midq_model){MIDQ_FAMILY_BETA, 0, 1, 2, 4}, &exponents));
    CHECK(exponents.left == 0.5 && exponents.right == 0.75);
}

#define CHECK_APPROXIMATION(name, quantile_error)                          \
    do {                                                                   \
        float rough;                                                       \
        double exact;                                                      \
        CHECK_OK(midq_approx_##name##_quantile(0, 1, 0.625f, &rough));     \
        CHECK_OK(midq_##name##_quantile(0, 1, 0.625, &exact));             \
        CHECK_NEAR(rough, exact, quantile_error);                          \
        show("approximate quantile", rough);                               \
        CHECK_OK(midq_approx_##name##_cdf(512, 3, 515, &rough));           \
        CHECK_OK(midq_##name##_cdf(512, 3, 515, &exact));                  \
        CHECK_NEAR(rough, exact, 4e-7);                                    \
        show("approximate cdf", rough);                                    \
        CHECK_OK(midq_approx_##name##_loss(512, 3, 515, -9999, &rough));   \
        CHECK_NEAR(rough, exact, 4e-7);                                    \
        CHECK_STATUS(midq_approx_##name##_cdf(0, 1, NAN, &rough), MIDQ_ERROR_NAN); \
    } while (0)

static void bad_input(void) {
    double out[2] = {7, 7};
    CHECK_STATUS(midq_model_cdf(NULL, 0, out), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_model_cdf(&NORMAL, 0, NULL), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_model_cdf(&NORMAL, NAN, out), MIDQ_ERROR_NAN);
    CHECK_STATUS(midq_model_cdf(&(midq_model){200, 0, 1, 0, 0}, 0, out), MIDQ_ERROR_UNKNOWN_CODE);
    CHECK_STATUS(midq_model_cdf(&(midq_model){MIDQ_FAMILY_NORMAL, 0, 1, 2, 0}, 0, out), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_gamma_cdf(0, 1, -1, 0, out), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_normal_quantile(0, 0, 0.5, out), MIDQ_ERROR_INVALID_PARAMETER);
    CHECK_STATUS(midq_model_score(&NORMAL, 1, out), MIDQ_ERROR_INVALID_PROBABILITY);
    CHECK_STATUS(midq_model_quantiles(&NORMAL, (double[]){0.5, 2}, 2, out), MIDQ_ERROR_INVALID_PROBABILITY);
    CHECK_STATUS(midq_model_cdfs(&NORMAL, out, 2, out), MIDQ_ERROR_OVERLAP);
    CHECK_OK(midq_model_quantiles(&NORMAL, NULL, 0, NULL));
    CHECK(out[0] == 7 && out[1] == 7);
    CHECK(strcmp(midq_family_name(200), "unknown") == 0);
}

int main(void) {
    families();
    worked_values();
    CHECK_APPROXIMATION(normal, 4e-5);
    CHECK_APPROXIMATION(logistic, 5e-7);
    CHECK_APPROXIMATION(exponential, 5e-7);
    bad_input();
    return 0;
}
