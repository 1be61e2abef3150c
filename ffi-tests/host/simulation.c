/* Simulation through callbacks. Tolerances are at least four standard errors. */
#include <math.h>

#include "check.h"

enum { DRAWS = 10000 };
static const midq_model FLAT = {MIDQ_FAMILY_UNIFORM, 0, 1, 0, 0};
static double draws[DRAWS];
static int32_t counts[DRAWS];

static double median_of_draws(void) {
    double median;
    CHECK_OK(midq_f64_quantile(draws, DRAWS, 0.5, MIDQ_METHOD_LEFT, &median));
    return median;
}

static double share_of(int32_t value) {
    size_t found = 0;
    for (size_t i = 0; i < DRAWS; i++) found += counts[i] == value;
    return (double)found / DRAWS;
}

/* The context is the number of successes in ten trials. */
static double binomial(void *context, double rate) {
    int successes = *(int *)context;
    return successes * log(rate) + (10 - successes) * log(1 - rate);
}

static double rising(void *context, double u) { return (void)context, 2 * u; }
static double not_a_number(void *context, double u) { return (void)context, (void)u, NAN; }
static double proportional(void *context, int32_t value) { return (void)context, log(value); }
static double first(void *context, double *sample, size_t len) { return (void)context, (void)len, sample[0]; }
static double last(void *context, double *sample, size_t len) { return (void)context, sample[len - 1]; }
static double first_count(void *context, int32_t *sample, size_t len) { return (void)context, (void)len, sample[0]; }
static double last_count(void *context, int32_t *sample, size_t len) { return (void)context, sample[len - 1]; }

static bool stop_early(void *context, const midq_progress *progress) {
    ++*(int *)context;
    return progress->tries < 4096;
}

static void from_models(void) {
    int successes = 7;
    midq_simulation run = {.seed = 1, .context = &successes};
    const midq_model normal = {MIDQ_FAMILY_NORMAL, 5, 1, 0, 0}, cauchy = {MIDQ_FAMILY_CAUCHY, 5, 1, 0, 0};
    double again[2];
    CHECK_OK(midq_simulate(&run, &normal, draws, DRAWS));
    CHECK_OK(midq_simulate(&run, &normal, again, 2));
    CHECK(again[0] == draws[0] && again[1] == draws[1] && again[0] != again[1]);
    CHECK_NEAR(median_of_draws(), 5, 0.06);
    show("normal", again[0]);

    CHECK_OK(midq_simulate_rejection(&run, &FLAT, rising, 2, draws, DRAWS));
    CHECK_NEAR(median_of_draws(), sqrt(0.5), 0.015);
    CHECK_OK(midq_simulate_comparison(&run, &cauchy, &normal, 1.53, draws, DRAWS));
    CHECK_NEAR((double)run.progress.tries / DRAWS, 1.53, 0.04);
    CHECK_OK(midq_simulate_posterior(&run, &FLAT, binomial, binomial(&successes, 0.7), draws, DRAWS));
    CHECK_NEAR(median_of_draws(), 0.6761955, 0.008);
    CHECK_NEAR(DRAWS / (double)run.progress.tries, 0.340703, 0.012);

    const double levels[] = {0.5, 0.975};
    double quantiles[2];
    CHECK_OK(midq_model_posterior_quantiles(&FLAT, binomial, NULL, &successes, levels, 2, draws, 1000, quantiles));
    CHECK_NEAR(quantiles[0], 0.6761955, 1e-7);
    CHECK_NEAR(quantiles[1], 0.890737, 1e-5);

    midq_simulated_loss loss;
    CHECK_OK(midq_simulate_loss(&run, &normal, 0.5, first, DRAWS, draws, 3, &loss));
    CHECK_NEAR(loss.mean, 0.25, 4 * loss.standard_error);
    CHECK_OK(midq_simulate_loss_between(&run, &normal, first, last, DRAWS, draws, 3, &loss));
    CHECK_NEAR(loss.mean, 1.0 / 3, 4 * loss.standard_error);
}

static void from_data(void) {
    midq_simulation run = {.seed = 2};
    static const int32_t g_data[] = {1, 2, 2, 3}, f_data[] = {2, 3, 3, 3};
    midq_i32_distribution g, f, posterior;
    CHECK_OK(midq_i32_distribution_from_sorted(g_data, 4, &g));
    CHECK_OK(midq_i32_distribution_from_sorted(f_data, 4, &f));
    CHECK_OK(midq_i32_simulate(&run, &g, counts, DRAWS));
    CHECK_NEAR(share_of(2), 0.5, 0.02);
    CHECK_OK(midq_i32_resample(&run, (const int32_t[]){3, 2, 3, 3}, 4, counts, DRAWS));
    CHECK_NEAR(share_of(3), 0.75, 0.02);
    CHECK(midq_i32_resample(&run, counts, 4, counts, DRAWS) != MIDQ_OK);
    CHECK_OK(midq_i32_simulate_comparison(&run, &g, &f, counts, DRAWS));
    CHECK_NEAR(share_of(3), 0.75, 0.02);
    CHECK_STATUS(midq_i32_simulate_comparison(&run, &f, &g, counts, DRAWS), MIDQ_ERROR_SUPPORT_MISMATCH);
    CHECK(run.progress.done == 0);
    CHECK_OK(midq_i32_simulate_rejection(&run, &g, rising, 2, counts, DRAWS));
    CHECK_NEAR(share_of(3), 7.0 / 16, 0.02);
    CHECK_OK(midq_i32_simulate_posterior(&run, &g, proportional, log(3), counts, DRAWS));
    CHECK_NEAR(share_of(3), 3.0 / 8, 0.02);

    MIDQ_STORAGE(storage, MIDQ_I32_WEIGHTS_BYTES(3));
    double scratch[3], cdf;
    CHECK_OK(midq_i32_distribution_posterior(&g, proportional, NULL, NULL, scratch, 3, storage, sizeof storage,
                                             &posterior));
    CHECK_OK(midq_i32_distribution_cdf(&posterior, 2, &cdf));
    CHECK_NEAR(cdf, 5.0 / 8, 1e-15);

    /* Half the mass lies between 1 and 3, and none between any other two values. */
    midq_simulated_loss loss;
    CHECK_OK(midq_i32_simulate_loss(&run, &g, 1, first_count, DRAWS, counts, 2, &loss));
    CHECK_NEAR(loss.mean, 1.0 / 8, 4 * loss.standard_error);
    CHECK_OK(midq_i32_simulate_loss_between(&run, &g, first_count, last_count, DRAWS, counts, 2, &loss));
    CHECK_NEAR(loss.mean, 1.0 / 16, 4 * loss.standard_error);
}

static void given_x(void) {
    static const int32_t x_data[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, y_data[] = {1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7};
    uint64_t scratch[11];
    MIDQ_STORAGE(ranks[2], MIDQ_SCORES_BYTES(11));
    MIDQ_STORAGE(storage, MIDQ_DEPENDENCE_BYTES(3, 2));
    midq_scores x, y;
    midq_dependence fit;
    midq_i32_distribution all;
    CHECK_OK(midq_i32_scores(x_data, 11, 2, scratch, 11, ranks[0], sizeof ranks[0], &x));
    CHECK_OK(midq_i32_scores(y_data, 11, 0, scratch, 11, ranks[1], sizeof ranks[1], &y));
    CHECK_OK(midq_dependence_fit(&x, &y, 3, storage, sizeof storage, &fit));
    CHECK_OK(midq_i32_distribution_from_sorted(y_data, 11, &all));
    midq_simulation run = {.seed = 3};
    CHECK_OK(midq_i32_simulate_conditional(&run, &fit, &all, x.mid_ranks[0], counts, DRAWS));
    CHECK_NEAR(share_of(3), 2.40225 * 2 / 11, 0.02);
}

static void endings(void) {
    int reports = 0;
    midq_simulation run = {.seed = 4, .max_tries = 100};
    CHECK_STATUS(midq_simulate_rejection(&run, &FLAT, rising, 1e9, draws, 5), MIDQ_ERROR_TRIES_EXHAUSTED);
    CHECK(run.progress.done == 0 && run.progress.wanted == 5 && run.progress.tries == 100);
    CHECK_STATUS(midq_simulate_rejection(&run, &FLAT, rising, 1, draws, 50), MIDQ_ERROR_BOUND_EXCEEDED);
    CHECK_STATUS(midq_simulate_rejection(&run, &FLAT, not_a_number, 1, draws, 5), MIDQ_ERROR_NAN);
    CHECK_STATUS(midq_simulate_rejection(&run, &FLAT, NULL, 1, draws, 5), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_simulate(NULL, &FLAT, draws, 5), MIDQ_ERROR_NULL_POINTER);
    CHECK_STATUS(midq_simulate(&run, &FLAT, NULL, 5), MIDQ_ERROR_NULL_POINTER);
    CHECK_OK(midq_simulate(&run, &FLAT, NULL, 0));

    midq_f64_distribution own;
    CHECK_OK(midq_f64_distribution_from_unsorted(draws, 5, &own));
    CHECK_STATUS(midq_f64_simulate(&run, &own, draws + 4, 5), MIDQ_ERROR_OVERLAP);

    run = (midq_simulation){.seed = 4, .watcher = stop_early, .context = &reports};
    CHECK_STATUS(midq_simulate(&run, &FLAT, draws, DRAWS), MIDQ_ERROR_CANCELLED);
    CHECK(reports == 2 && run.progress.done == 4096);
}

int main(void) {
    from_models();
    from_data();
    given_x();
    endings();
    return 0;
}
