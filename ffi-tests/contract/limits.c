/* Each stated limit is served, and one past it is refused, in a process with little memory, stack and time. */
#define _GNU_SOURCE
#include <sys/mman.h>
#include <sys/resource.h>

#include "check.h"

#define REFUSED(call, status) CHECK_STATUS(call, MIDQ_ERROR_##status)
#define POWER(exponent) ((uint64_t)1 << (exponent))

static const midq_model normal = {MIDQ_FAMILY_NORMAL, 0, 1, 0, 0};
static MIDQ_STORAGE(storage, MIDQ_U16_WINDOW_BYTES(MIDQ_WINDOW_MAX_WIDTH));
static double out, reals[40000];

static void cap(int resource, rlim_t most) { CHECK(!setrlimit(resource, &(struct rlimit){most, most})); }

static void counts(void) {
    const uint64_t most = POWER(60);
    midq_u16_distribution law;
    midq_u16_summary *summary;
    const uint16_t values[] = {1, 2};
    CHECK_OK(midq_u16_distribution_from_counts(values, (uint64_t[]){most - 1, 1}, 2, storage, 32, &law));
    CHECK(midq_u16_distribution_quantile(&law, 1, MIDQ_METHOD_LEFT, &out) == MIDQ_OK && out == 2);
    REFUSED(midq_u16_distribution_from_counts(values, (uint64_t[]){most, 1}, 2, storage, 32, &law), OVERFLOW);
    CHECK_OK(midq_u16_summary_init(storage, 1024, MIDQ_FOCUS_EVEN, &summary));
    CHECK_OK(midq_u16_summary_push_count(summary, 1, most));
    REFUSED(midq_u16_summary_push(summary, 1), OVERFLOW);

    CHECK(midq_pickands_level(most, &out) == MIDQ_OK && out == 1.0 / POWER(30));
    REFUSED(midq_pickands_level(most + 1, &out), OVERFLOW);
    REFUSED(midq_bofinger_bandwidth(most + 1, 0.5, &out), OVERFLOW);
    REFUSED(midq_plotting_position(most + 1, 0, 0.5, &out), OVERFLOW);
    REFUSED(midq_model_standard_error(&normal, most + 1, 0.5, &out), OVERFLOW);
    CHECK(midq_student_quantile(most, 0.975, &out) == MIDQ_OK && is_near(out, 1.959963984540054, 1e-12));
    REFUSED(midq_student_quantile(most + 1, 0.975, &out), INVALID_PARAMETER);
}

static void sample_sizes(void) {
    const uint64_t most = POWER(50);
    midq_ranks ranks;
    uint64_t rank;
    CHECK(midq_exact_ranks(most, 0.5, 0.05, &ranks) == MIDQ_OK && is_near(ranks.coverage, 0.95, 1e-6));
    REFUSED(midq_exact_ranks(most + 1, 0.5, 0.05, &ranks), OVERFLOW);
    CHECK(midq_best_rank(most, 0.5, &rank) == MIDQ_OK && rank == most / 2);
    REFUSED(midq_best_rank(most + 1, 0.5, &rank), OVERFLOW);
    REFUSED(midq_expected_loss(most + 1, 1, 0.5, &out), OVERFLOW);
    REFUSED(midq_optimal_plotting_position(most + 1, 1, &out), OVERFLOW);

    midq_u16_distribution law;
    const uint16_t values[] = {1, 2};
    for (uint64_t extra = 0; extra < 2; extra++) {
        CHECK_OK(midq_u16_distribution_from_counts(values, (uint64_t[]){POWER(51), POWER(51) + extra}, 2, storage, 32,
                                                   &law));
        CHECK_STATUS(midq_u16_distribution_compare(&law, &law, MIDQ_AGAINST_POOLED, MIDQ_COMPARISON_SHARE, 0.5, &out),
                     extra ? MIDQ_ERROR_OVERFLOW : MIDQ_OK);
    }
}

static void shapes_and_levels(void) {
    CHECK(midq_gamma_cdf(0, 1, 1e16, 1e16, &out) == MIDQ_OK && is_near(out, 0.5, 1e-8));
    REFUSED(midq_gamma_cdf(0, 1, 1.1e16, 1, &out), INVALID_PARAMETER);
    CHECK(midq_beta_cdf(0, 1, 1e-6, 1e-6, 0.5, &out) == MIDQ_OK && is_near(out, 0.5, 1e-9));
    REFUSED(midq_beta_cdf(0, 1, 0.9e-6, 1, 0.5, &out), INVALID_PARAMETER);
    CHECK(midq_model_best_levels(&normal, MIDQ_UNKNOWN_LOCATION, reals, MIDQ_MAX_LEVELS, &out) == MIDQ_OK &&
          out > 0.998);
    REFUSED(midq_model_best_levels(&normal, MIDQ_UNKNOWN_LOCATION, reals, MIDQ_MAX_LEVELS + 1, &out),
            INVALID_PARAMETER);

    midq_u16_distribution law;
    midq_shape_fit fits[MIDQ_FAMILIES + 1];
    const uint16_t values[] = {1, 2, 4, 8};
    CHECK_OK(midq_u16_distribution_from_sorted(values, 4, &law));
    CHECK_OK(midq_u16_distribution_rank_families(&law, fits, MIDQ_FAMILIES));
    REFUSED(midq_u16_distribution_rank_families(&law, fits, MIDQ_FAMILIES + 1), INVALID_PARAMETER);
}

static void streams(void) {
    midq_u16_window *window;
    CHECK_OK(midq_u16_window_init(storage, sizeof storage, MIDQ_WINDOW_MAX_WIDTH, &window));
    CHECK(midq_u16_window_push(window, 7) == MIDQ_OK && midq_u16_window_median(window, &out) == MIDQ_OK && out == 7);
    REFUSED(midq_u16_window_init(storage, sizeof storage, MIDQ_WINDOW_MAX_WIDTH + 1, &window), INVALID_PARAMETER);

    midq_u16_summary *summary;
    midq_summary_info info;
    CHECK_OK(midq_u16_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary));
    CHECK(midq_u16_summary_info(summary, &info) == MIDQ_OK && info.capacity == MIDQ_SUMMARY_MAX_CAPACITY);
}

static void dependence(void) {
    enum { ROWS = 2048 };
    static double column[ROWS], ranks[ROWS];
    static uint64_t scratch[ROWS];
    midq_scores scores;
    midq_dependence fit;
    for (size_t row = 0; row < ROWS; row++) column[row] = row;
    CHECK_OK(midq_f64_scores(column, ROWS, MIDQ_MAX_ORDER, scratch, ROWS, ranks, sizeof ranks, &scores));
    REFUSED(midq_f64_scores(column, ROWS, MIDQ_MAX_ORDER + 1, scratch, ROWS, ranks, sizeof ranks, &scores),
            INVALID_PARAMETER);
    CHECK_OK(midq_f64_scores(column, ROWS, 1, scratch, ROWS, ranks, sizeof ranks, &scores));
    CHECK_OK(midq_dependence_fit(&scores, &scores, MIDQ_MAX_CLASSES, reals, sizeof reals, &fit));
    REFUSED(midq_dependence_fit(&scores, &scores, MIDQ_MAX_CLASSES + 1, reals, sizeof reals, &fit), INVALID_PARAMETER);

    /* Addresses with no memory behind them: too many rows are refused before any is read. */
    const size_t rows = POWER(32) + 1;
    char *absent = mmap(NULL, 24 * rows, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    CHECK(absent != MAP_FAILED);
    REFUSED(midq_f64_scores((double *)absent, rows, 1, (uint64_t *)absent + rows, rows, absent + 16 * rows,
                            MIDQ_SCORES_BYTES(rows), &scores),
            OVERFLOW);
}

static double first(void *context, double *sample, size_t len) { return (void)context, (void)len, sample[0]; }
static double never(void *context, uint16_t value) { return (void)context, (void)value, -1000; }
static bool cancel(void *context, const midq_progress *progress) { return (void)context, (void)progress, false; }

static void draws(void) {
    midq_simulation run = {.watcher = cancel};
    midq_simulated_loss loss;
    REFUSED(midq_simulate_loss(&run, &normal, 0.5, first, 1000000000, reals, 10, &loss), CANCELLED);
    run.watcher = NULL;
    REFUSED(midq_simulate_loss(&run, &normal, 0.5, first, 1000000001, reals, 10, &loss), INVALID_PARAMETER);
    REFUSED(midq_simulate_loss_between(&run, &normal, first, first, (uint32_t)-1, reals, 10, &loss), INVALID_PARAMETER);
    CHECK(run.progress.tries == 0);
}

/* Scanning every bin for each of these questions would take far longer than the cap. */
static void many_questions_of_a_wide_histogram(void) {
    enum { BINS = 65536, QUESTIONS = 1000000 };
    static uint32_t bins[BINS];
    static uint16_t values[QUESTIONS];
    static double mid[QUESTIONS];
    midq_u16_distribution law;
    midq_simulation run = {.max_tries = QUESTIONS};
    for (size_t bin = 0; bin < BINS; bin++) bins[bin] = 1;
    CHECK_OK(midq_u16_distribution_from_histogram(0, bins, BINS, &law));
    REFUSED(midq_u16_simulate_posterior(&run, &law, never, 0, values, 1), TRIES_EXHAUSTED);
    CHECK_OK(midq_u16_simulate_comparison(&run, &law, &law, values, QUESTIONS));
    CHECK_OK(midq_u16_simulate(&run, &law, values, QUESTIONS));
    CHECK_OK(midq_u16_distribution_mid_transform(&law, values, QUESTIONS, mid));
    for (size_t index = 0; index < QUESTIONS; index++) CHECK(mid[index] == (values[index] + 0.5) / BINS);
}

int main(void) {
    cap(RLIMIT_CPU, 10);
    cap(RLIMIT_DATA, sizeof storage + POWER(24));
    cap(RLIMIT_STACK, POWER(18));
    counts();
    sample_sizes();
    shapes_and_levels();
    streams();
    dependence();
    draws();
    many_questions_of_a_wide_histogram();
    return 0;
}
