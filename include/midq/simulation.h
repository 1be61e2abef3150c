/* Simulation
 *
 * Random draws, the bootstrap and posteriors, on hosts only.
 * The guide is docs/simulation.md.
 *
 * Sections:
 *   - First calls
 *   - Rejection
 *   - Posteriors
 *   - An estimator's loss
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     static double draws[100000];
 *
 *     int main(void) {
 *         const midq_model lifetime = {.family = MIDQ_FAMILY_EXPONENTIAL, .scale = 10};
 *         midq_simulation simulation = {.seed = 1};
 *         double median;
 *         if (midq_simulate(&simulation, &lifetime, draws, 100000) != MIDQ_OK) return 1;
 *         if (midq_f64_median(draws, 100000, &median) != MIDQ_OK) return 1;
 *         printf("half fail within about %.0f years\n", median);
 *     }
 *     // Prints: half fail within about 7 years
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_SIMULATION_H
#define MIDQ_SIMULATION_H

#include "basics.h"
#include "dependence.h"
#include "distributions.h"
#include "intervals.h"
#include "models.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

#ifdef MIDQ_HOSTED
/** How far a run has come. */
typedef struct midq_progress {
    /// The draws, repeats or cells that are finished.
    uint64_t done;
    /// How many were asked for.
    uint64_t wanted;
    /// The quantiles evaluated so far, rejected ones included.
    uint64_t tries;
} midq_progress;

/** Sees progress about every 4,096 tries, and returns false to cancel the run. It may be null. */
typedef bool (*midq_watcher)(void *context, const midq_progress *progress);

/** How to run a simulation. Fill it in yourself, as in `{.seed = 1}`.
 *
 * After a run fails, the first `progress.done` places of its output hold the draws made so far. */
typedef struct midq_simulation {
    /// Each call starts xoshiro256++ afresh from this, so the same seed gives the same draws.
    uint64_t seed;
    /// The most tries of a rejection run; 0 stands for 100 million.
    uint64_t max_tries;
    midq_watcher watcher;
    /// Passed as it is to the watcher and to the call's other callbacks.
    void *context;
    /// Written by each call: how far it came.
    midq_progress progress;
} midq_simulation;

/** Fills `out` with independent draws: the model's quantiles at uniform probabilities. */
midq_status midq_simulate(midq_simulation *simulation, const midq_model *model, double *out, size_t count);

/** Fills `out` with independent draws. */
midq_status midq_i16_simulate(midq_simulation *simulation, const midq_i16_distribution *distribution, int16_t *out, size_t count);
midq_status midq_u16_simulate(midq_simulation *simulation, const midq_u16_distribution *distribution, uint16_t *out, size_t count);
midq_status midq_i32_simulate(midq_simulation *simulation, const midq_i32_distribution *distribution, int32_t *out, size_t count);
midq_status midq_u32_simulate(midq_simulation *simulation, const midq_u32_distribution *distribution, uint32_t *out, size_t count);
midq_status midq_i64_simulate(midq_simulation *simulation, const midq_i64_distribution *distribution, int64_t *out, size_t count);
midq_status midq_u64_simulate(midq_simulation *simulation, const midq_u64_distribution *distribution, uint64_t *out, size_t count);
midq_status midq_f32_simulate(midq_simulation *simulation, const midq_f32_distribution *distribution, float *out, size_t count);
midq_status midq_f64_simulate(midq_simulation *simulation, const midq_f64_distribution *distribution, double *out, size_t count);

/** The bootstrap: fills `out` with draws, with replacement, from `len` values in any order. */
midq_status midq_i16_resample(midq_simulation *simulation, const int16_t *data, size_t len, int16_t *out, size_t count);
midq_status midq_u16_resample(midq_simulation *simulation, const uint16_t *data, size_t len, uint16_t *out, size_t count);
midq_status midq_i32_resample(midq_simulation *simulation, const int32_t *data, size_t len, int32_t *out, size_t count);
midq_status midq_u32_resample(midq_simulation *simulation, const uint32_t *data, size_t len, uint32_t *out, size_t count);
midq_status midq_i64_resample(midq_simulation *simulation, const int64_t *data, size_t len, int64_t *out, size_t count);
midq_status midq_u64_resample(midq_simulation *simulation, const uint64_t *data, size_t len, uint64_t *out, size_t count);
midq_status midq_f32_resample(midq_simulation *simulation, const float *data, size_t len, float *out, size_t count);
midq_status midq_f64_resample(midq_simulation *simulation, const double *data, size_t len, double *out, size_t count);
#endif

/* ==== Rejection ================================================================================================= */

#ifdef MIDQ_HOSTED
/** Draws from the law whose comparison density against `reference` is proportional to `density`, a
 * function on (0, 1) that never exceeds `bound`. */
midq_status midq_simulate_rejection(midq_simulation *simulation, const midq_model *reference, midq_function density, double bound, double *out, size_t count);

/** Draws from the law whose comparison density against `reference` is proportional to `density`, a
 * function on (0, 1) that never exceeds `bound`. */
midq_status midq_i16_simulate_rejection(midq_simulation *simulation, const midq_i16_distribution *reference, midq_function density, double bound, int16_t *out, size_t count);
midq_status midq_u16_simulate_rejection(midq_simulation *simulation, const midq_u16_distribution *reference, midq_function density, double bound, uint16_t *out, size_t count);
midq_status midq_i32_simulate_rejection(midq_simulation *simulation, const midq_i32_distribution *reference, midq_function density, double bound, int32_t *out, size_t count);
midq_status midq_u32_simulate_rejection(midq_simulation *simulation, const midq_u32_distribution *reference, midq_function density, double bound, uint32_t *out, size_t count);
midq_status midq_i64_simulate_rejection(midq_simulation *simulation, const midq_i64_distribution *reference, midq_function density, double bound, int64_t *out, size_t count);
midq_status midq_u64_simulate_rejection(midq_simulation *simulation, const midq_u64_distribution *reference, midq_function density, double bound, uint64_t *out, size_t count);
midq_status midq_f32_simulate_rejection(midq_simulation *simulation, const midq_f32_distribution *reference, midq_function density, double bound, float *out, size_t count);
midq_status midq_f64_simulate_rejection(midq_simulation *simulation, const midq_f64_distribution *reference, midq_function density, double bound, double *out, size_t count);

/** Draws from `other` by rejection from `reference`. No comparison density may exceed `bound`. */
midq_status midq_simulate_comparison(midq_simulation *simulation, const midq_model *reference, const midq_model *other, double bound, double *out, size_t count);

/** Draws from `other` by rejection from `reference`, which must have all of its values. */
midq_status midq_i16_simulate_comparison(midq_simulation *simulation, const midq_i16_distribution *reference, const midq_i16_distribution *other, int16_t *out, size_t count);
midq_status midq_u16_simulate_comparison(midq_simulation *simulation, const midq_u16_distribution *reference, const midq_u16_distribution *other, uint16_t *out, size_t count);
midq_status midq_i32_simulate_comparison(midq_simulation *simulation, const midq_i32_distribution *reference, const midq_i32_distribution *other, int32_t *out, size_t count);
midq_status midq_u32_simulate_comparison(midq_simulation *simulation, const midq_u32_distribution *reference, const midq_u32_distribution *other, uint32_t *out, size_t count);
midq_status midq_i64_simulate_comparison(midq_simulation *simulation, const midq_i64_distribution *reference, const midq_i64_distribution *other, int64_t *out, size_t count);
midq_status midq_u64_simulate_comparison(midq_simulation *simulation, const midq_u64_distribution *reference, const midq_u64_distribution *other, uint64_t *out, size_t count);
midq_status midq_f32_simulate_comparison(midq_simulation *simulation, const midq_f32_distribution *reference, const midq_f32_distribution *other, float *out, size_t count);
midq_status midq_f64_simulate_comparison(midq_simulation *simulation, const midq_f64_distribution *reference, const midq_f64_distribution *other, double *out, size_t count);

/** Draws y where x has this mid-rank. `y` is all of the column. */
midq_status midq_i16_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_i16_distribution *y, double x_mid_rank, int16_t *out, size_t count);
midq_status midq_u16_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_u16_distribution *y, double x_mid_rank, uint16_t *out, size_t count);
midq_status midq_i32_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_i32_distribution *y, double x_mid_rank, int32_t *out, size_t count);
midq_status midq_u32_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_u32_distribution *y, double x_mid_rank, uint32_t *out, size_t count);
midq_status midq_i64_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_i64_distribution *y, double x_mid_rank, int64_t *out, size_t count);
midq_status midq_u64_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_u64_distribution *y, double x_mid_rank, uint64_t *out, size_t count);
midq_status midq_f32_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_f32_distribution *y, double x_mid_rank, float *out, size_t count);
midq_status midq_f64_simulate_conditional(midq_simulation *simulation, const midq_dependence *dependence, const midq_f64_distribution *y, double x_mid_rank, double *out, size_t count);
#endif

/* ==== Posteriors ================================================================================================ */

#ifdef MIDQ_HOSTED
/** The log-likelihood of a value of a discrete parameter. To return NaN is to end the run. */
typedef double (*midq_i16_likelihood)(void *context, int16_t value);
typedef double (*midq_u16_likelihood)(void *context, uint16_t value);
typedef double (*midq_i32_likelihood)(void *context, int32_t value);
typedef double (*midq_u32_likelihood)(void *context, uint32_t value);
typedef double (*midq_i64_likelihood)(void *context, int64_t value);
typedef double (*midq_u64_likelihood)(void *context, uint64_t value);
typedef double (*midq_f32_likelihood)(void *context, float value);
typedef double (*midq_f64_likelihood)(void *context, double value);

/** Draws from a posterior, by keeping each draw from `prior` with probability
 * exp(log_likelihood - log_bound). The bound is best at the greatest log-likelihood. */
midq_status midq_simulate_posterior(midq_simulation *simulation, const midq_model *prior, midq_function log_likelihood, double log_bound, double *out, size_t count);

/** Draws from a posterior, by keeping each draw from `prior` with probability
 * exp(log_likelihood - log_bound). The bound is best at the greatest log-likelihood. */
midq_status midq_i16_simulate_posterior(midq_simulation *simulation, const midq_i16_distribution *prior, midq_i16_likelihood log_likelihood, double log_bound, int16_t *out, size_t count);
midq_status midq_u16_simulate_posterior(midq_simulation *simulation, const midq_u16_distribution *prior, midq_u16_likelihood log_likelihood, double log_bound, uint16_t *out, size_t count);
midq_status midq_i32_simulate_posterior(midq_simulation *simulation, const midq_i32_distribution *prior, midq_i32_likelihood log_likelihood, double log_bound, int32_t *out, size_t count);
midq_status midq_u32_simulate_posterior(midq_simulation *simulation, const midq_u32_distribution *prior, midq_u32_likelihood log_likelihood, double log_bound, uint32_t *out, size_t count);
midq_status midq_i64_simulate_posterior(midq_simulation *simulation, const midq_i64_distribution *prior, midq_i64_likelihood log_likelihood, double log_bound, int64_t *out, size_t count);
midq_status midq_u64_simulate_posterior(midq_simulation *simulation, const midq_u64_distribution *prior, midq_u64_likelihood log_likelihood, double log_bound, uint64_t *out, size_t count);
midq_status midq_f32_simulate_posterior(midq_simulation *simulation, const midq_f32_distribution *prior, midq_f32_likelihood log_likelihood, double log_bound, float *out, size_t count);
midq_status midq_f64_simulate_posterior(midq_simulation *simulation, const midq_f64_distribution *prior, midq_f64_likelihood log_likelihood, double log_bound, double *out, size_t count);

/** Writes a posterior's quantile at each of `count` probabilities, without random numbers. The
 * log-likelihood is evaluated in the middle of each of `len` equally likely cells of the prior, with
 * `cells` as scratch. If they are too few to show the posterior, that is MIDQ_ERROR_NO_CONVERGENCE. */
midq_status midq_model_posterior_quantiles(const midq_model *prior, midq_function log_likelihood, midq_watcher watcher, void *context, const double *p, size_t count, double *cells, size_t len, double *out);

/** The exact posterior of a discrete prior, as a distribution with real weights. For a prior with n
 * distinct values, `scratch` needs n places and `storage` MIDQ_T_WEIGHTS_BYTES(n). */
midq_status midq_i16_distribution_posterior(const midq_i16_distribution *prior, midq_i16_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_i16_distribution *out);
midq_status midq_u16_distribution_posterior(const midq_u16_distribution *prior, midq_u16_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_u16_distribution *out);
midq_status midq_i32_distribution_posterior(const midq_i32_distribution *prior, midq_i32_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_i32_distribution *out);
midq_status midq_u32_distribution_posterior(const midq_u32_distribution *prior, midq_u32_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_u32_distribution *out);
midq_status midq_i64_distribution_posterior(const midq_i64_distribution *prior, midq_i64_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_i64_distribution *out);
midq_status midq_u64_distribution_posterior(const midq_u64_distribution *prior, midq_u64_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_u64_distribution *out);
midq_status midq_f32_distribution_posterior(const midq_f32_distribution *prior, midq_f32_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_f32_distribution *out);
midq_status midq_f64_distribution_posterior(const midq_f64_distribution *prior, midq_f64_likelihood log_likelihood, midq_watcher watcher, void *context, double *scratch, size_t scratch_len, void *storage, size_t bytes, midq_f64_distribution *out);
#endif

/* ==== An estimator's loss ======================================================================================= */

#ifdef MIDQ_HOSTED
/** A statistic of a sample, which it may reorder. To return NaN is to end the run. */
typedef double (*midq_statistic)(void *context, double *sample, size_t len);

/** A statistic of a sample, which it may reorder. To return NaN is to end the run. */
typedef double (*midq_i16_statistic)(void *context, int16_t *sample, size_t len);
typedef double (*midq_u16_statistic)(void *context, uint16_t *sample, size_t len);
typedef double (*midq_i32_statistic)(void *context, int32_t *sample, size_t len);
typedef double (*midq_u32_statistic)(void *context, uint32_t *sample, size_t len);
typedef double (*midq_i64_statistic)(void *context, int64_t *sample, size_t len);
typedef double (*midq_u64_statistic)(void *context, uint64_t *sample, size_t len);
typedef double (*midq_f32_statistic)(void *context, float *sample, size_t len);
typedef double (*midq_f64_statistic)(void *context, double *sample, size_t len);

/** An expected loss, as a simulation estimates it. */
typedef struct midq_simulated_loss {
    double mean;
    double standard_error;
} midq_simulated_loss;

/** The mean loss between an estimate and the population's quantile at `p`. Each of at least two
 * `repeats` fills `sample` afresh, with at most 10^10 draws in all. */
midq_status midq_simulate_loss(midq_simulation *simulation, const midq_model *population, double p, midq_statistic estimator, uint64_t repeats, double *sample, size_t len, midq_simulated_loss *out);

/** The mean loss between two statistics of the same sample, called in turn. */
midq_status midq_simulate_loss_between(midq_simulation *simulation, const midq_model *population, midq_statistic first, midq_statistic second, uint64_t repeats, double *sample, size_t len, midq_simulated_loss *out);

/** The mean loss between an estimate and the population's left quantile at `p`. Each of at least
 * two `repeats` fills `sample` afresh, with at most 10^10 draws in all. */
midq_status midq_i16_simulate_loss(midq_simulation *simulation, const midq_i16_distribution *population, double p, midq_i16_statistic estimator, uint64_t repeats, int16_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_u16_simulate_loss(midq_simulation *simulation, const midq_u16_distribution *population, double p, midq_u16_statistic estimator, uint64_t repeats, uint16_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_i32_simulate_loss(midq_simulation *simulation, const midq_i32_distribution *population, double p, midq_i32_statistic estimator, uint64_t repeats, int32_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_u32_simulate_loss(midq_simulation *simulation, const midq_u32_distribution *population, double p, midq_u32_statistic estimator, uint64_t repeats, uint32_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_i64_simulate_loss(midq_simulation *simulation, const midq_i64_distribution *population, double p, midq_i64_statistic estimator, uint64_t repeats, int64_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_u64_simulate_loss(midq_simulation *simulation, const midq_u64_distribution *population, double p, midq_u64_statistic estimator, uint64_t repeats, uint64_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_f32_simulate_loss(midq_simulation *simulation, const midq_f32_distribution *population, double p, midq_f32_statistic estimator, uint64_t repeats, float *sample, size_t len, midq_simulated_loss *out);
midq_status midq_f64_simulate_loss(midq_simulation *simulation, const midq_f64_distribution *population, double p, midq_f64_statistic estimator, uint64_t repeats, double *sample, size_t len, midq_simulated_loss *out);

/** The mean loss between two statistics of the same sample, called in turn. */
midq_status midq_i16_simulate_loss_between(midq_simulation *simulation, const midq_i16_distribution *population, midq_i16_statistic first, midq_i16_statistic second, uint64_t repeats, int16_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_u16_simulate_loss_between(midq_simulation *simulation, const midq_u16_distribution *population, midq_u16_statistic first, midq_u16_statistic second, uint64_t repeats, uint16_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_i32_simulate_loss_between(midq_simulation *simulation, const midq_i32_distribution *population, midq_i32_statistic first, midq_i32_statistic second, uint64_t repeats, int32_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_u32_simulate_loss_between(midq_simulation *simulation, const midq_u32_distribution *population, midq_u32_statistic first, midq_u32_statistic second, uint64_t repeats, uint32_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_i64_simulate_loss_between(midq_simulation *simulation, const midq_i64_distribution *population, midq_i64_statistic first, midq_i64_statistic second, uint64_t repeats, int64_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_u64_simulate_loss_between(midq_simulation *simulation, const midq_u64_distribution *population, midq_u64_statistic first, midq_u64_statistic second, uint64_t repeats, uint64_t *sample, size_t len, midq_simulated_loss *out);
midq_status midq_f32_simulate_loss_between(midq_simulation *simulation, const midq_f32_distribution *population, midq_f32_statistic first, midq_f32_statistic second, uint64_t repeats, float *sample, size_t len, midq_simulated_loss *out);
midq_status midq_f64_simulate_loss_between(midq_simulation *simulation, const midq_f64_distribution *population, midq_f64_statistic first, midq_f64_statistic second, uint64_t repeats, double *sample, size_t len, midq_simulated_loss *out);
#endif

#ifdef __cplusplus
}
#endif

#endif
