/* Models
 *
 * The normal law and nine other families of continuous distribution.
 * The guide is docs/methods/models.md.
 *
 * Sections:
 *   - First calls
 *   - More answers
 *   - One family at a time
 *   - Approximations in single precision
 *
 * Example:
 *
 *     #include <midq.h>
 *     #include <stdio.h>
 *
 *     int main(void) {
 *         const midq_model noise = {.family = MIDQ_FAMILY_NORMAL, .location = 512, .scale = 3};
 *         double p975, share;
 *         if (midq_model_quantile(&noise, 0.975, &p975) != MIDQ_OK) return 1;
 *         if (midq_model_cdf(&noise, 515, &share) != MIDQ_OK) return 1;
 *         printf("p97.5 is %.2f; %.4f are at most 515\n", p975, share);
 *     }
 *     // Prints: p97.5 is 517.88; 0.8413 are at most 515
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_MODELS_H
#define MIDQ_MODELS_H

#include "arrays.h"
#include "basics.h"
#include "prelude.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== First calls =============================================================================================== */

/** A family of continuous laws: a `MIDQ_FAMILY_` constant. */
typedef uint32_t midq_family;
#define MIDQ_FAMILY_UNIFORM     UINT32_C(1)  /**< Flat from 0 to 1. */
#define MIDQ_FAMILY_EXPONENTIAL UINT32_C(2)  /**< With mean 1. */
#define MIDQ_FAMILY_NORMAL      UINT32_C(3)  /**< With mean 0 and standard deviation 1. */
#define MIDQ_FAMILY_LOGISTIC    UINT32_C(4)  /**< With cdf 1 / (1 + exp(-x)). */
#define MIDQ_FAMILY_LAPLACE     UINT32_C(5)  /**< With density exp(-|x|) / 2. */
#define MIDQ_FAMILY_CAUCHY      UINT32_C(6)  /**< With quartiles -1 and 1. */
#define MIDQ_FAMILY_WEIBULL     UINT32_C(7)  /**< With cdf 1 - exp(-pow(x, shape)). */
#define MIDQ_FAMILY_LOGNORMAL   UINT32_C(8)  /**< Its logarithm is normal, with mean 0 and standard deviation `shape`. */
#define MIDQ_FAMILY_GAMMA       UINT32_C(9)  /**< With a `shape` from 1e-6 to 1e16, which is also its mean. */
#define MIDQ_FAMILY_BETA        UINT32_C(10) /**< From 0 to 1, with `shape` and `second_shape` each from 1e-6 to 1e16. */

/** The law of location + scale * X, where X follows a family. Fill it in yourself, as in
 * `{MIDQ_FAMILY_NORMAL, 512, 3, 0, 0}`; each call checks it. */
typedef struct midq_model {
    midq_family family;
    /// Finite.
    double location;
    /// Finite and positive.
    double scale;
    /// Finite and positive for a Weibull, lognormal, gamma or beta law, else 0.
    double shape;
    /// Finite and positive for a beta law, else 0.
    double second_shape;
} midq_model;

/** The probability at or below `value`. */
midq_status midq_model_cdf(const midq_model *model, double value, double *out);

/** The value whose cdf is `p`. At 0 and 1 it is an end of the support, perhaps infinite. */
midq_status midq_model_quantile(const midq_model *model, double p, double *out);

/** The density: 0 off the support, and infinite at a pole. */
midq_status midq_model_density(const midq_model *model, double value, double *out);

/* ==== More answers ============================================================================================== */

/** The cdf at each of `count` values. The model is checked only once. */
midq_status midq_model_cdfs(const midq_model *model, const double *values, size_t count, double *out);

/** The quantile at each of `count` probabilities. The model is checked only once. */
midq_status midq_model_quantiles(const midq_model *model, const double *p, size_t count, double *out);

/** The probability above `value`, accurate even where the cdf rounds to 1. */
midq_status midq_model_survival(const midq_model *model, double value, double *out);

/** The value that has probability `p` above it, accurate even where 1 - p would round to 1. */
midq_status midq_model_upper_quantile(const midq_model *model, double p, double *out);

/** Probability loss: the probability between `a` and `b`, in either order. */
midq_status midq_model_loss(const midq_model *model, double a, double b, double *out);

/** The quartile summary. */
midq_status midq_model_quartiles(const midq_model *model, midq_quartiles *out);

/** Parzen's fQ: the density at the quantile `u`, for 0 < u < 1. */
midq_status midq_model_density_quantile(const midq_model *model, double u, double *out);

/** The slope q of the quantile function, which is 1 / fQ, for 0 < u < 1. */
midq_status midq_model_quantile_density(const midq_model *model, double u, double *out);

/** The score J, which is minus the slope of fQ, for 0 < u < 1. */
midq_status midq_model_score(const midq_model *model, double u, double *out);

/** The powers at which the density-quantile vanishes at each end. Below 1 a tail is short, at 1
 * medium and above 1 long. */
typedef struct midq_tail_exponents {
    double left;
    double right;
} midq_tail_exponents;

/** How fast the density-quantile vanishes at each end. */
midq_status midq_model_tail_exponents(const midq_model *model, midq_tail_exponents *out);

/** The family's name, such as "normal", or "unknown", in static storage. */
const char *midq_family_name(midq_family family);

/* ==== One family at a time ======================================================================================
 * A midq_model names its family at run time, so its queries link all ten. These take less flash. */

/** midq_model_cdf for MIDQ_FAMILY_UNIFORM, linking no other family. */
midq_status midq_uniform_cdf(double location, double scale, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_UNIFORM, linking no other family. */
midq_status midq_uniform_quantile(double location, double scale, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_EXPONENTIAL, linking no other family. */
midq_status midq_exponential_cdf(double location, double scale, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_EXPONENTIAL, linking no other family. */
midq_status midq_exponential_quantile(double location, double scale, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_NORMAL, linking no other family. */
midq_status midq_normal_cdf(double location, double scale, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_NORMAL, linking no other family. */
midq_status midq_normal_quantile(double location, double scale, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_LOGISTIC, linking no other family. */
midq_status midq_logistic_cdf(double location, double scale, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_LOGISTIC, linking no other family. */
midq_status midq_logistic_quantile(double location, double scale, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_LAPLACE, linking no other family. */
midq_status midq_laplace_cdf(double location, double scale, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_LAPLACE, linking no other family. */
midq_status midq_laplace_quantile(double location, double scale, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_CAUCHY, linking no other family. */
midq_status midq_cauchy_cdf(double location, double scale, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_CAUCHY, linking no other family. */
midq_status midq_cauchy_quantile(double location, double scale, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_WEIBULL, linking no other family. */
midq_status midq_weibull_cdf(double location, double scale, double shape, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_WEIBULL, linking no other family. */
midq_status midq_weibull_quantile(double location, double scale, double shape, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_LOGNORMAL, linking no other family. */
midq_status midq_lognormal_cdf(double location, double scale, double shape, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_LOGNORMAL, linking no other family. */
midq_status midq_lognormal_quantile(double location, double scale, double shape, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_GAMMA, linking no other family. */
midq_status midq_gamma_cdf(double location, double scale, double shape, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_GAMMA, linking no other family. */
midq_status midq_gamma_quantile(double location, double scale, double shape, double p, double *out);

/** midq_model_cdf for MIDQ_FAMILY_BETA, linking no other family. */
midq_status midq_beta_cdf(double location, double scale, double shape, double second_shape, double value, double *out);

/** midq_model_quantile for MIDQ_FAMILY_BETA, linking no other family. */
midq_status midq_beta_quantile(double location, double scale, double shape, double second_shape, double p, double *out);

/** The cdf of Student's t law, with from 1 to 2^60 degrees of freedom. */
midq_status midq_student_cdf(uint64_t degrees, double value, double *out);

/** The quantile of Student's t law, with from 1 to 2^60 degrees of freedom. */
midq_status midq_student_quantile(uint64_t degrees, double p, double *out);

/** Wilson and Hilferty's approximation to the quantile of a gamma law at scale 1. It is poor for
 * small shapes and far into the lower tail. */
midq_status midq_wilson_hilferty(double shape, double p, double *out);

/* ==== Approximations in single precision ======================================================================== */

/** The normal cdf in single precision, within 4e-7. */
midq_status midq_approx_normal_cdf(float location, float scale, float value, float *out);

/** The normal quantile in single precision. Before rounding, it is within 4e-5 times the greater of
 * the scale and its distance from the location. */
midq_status midq_approx_normal_quantile(float location, float scale, float p, float *out);

/** The normal probability between `a` and `b` in single precision, within 8e-7. */
midq_status midq_approx_normal_loss(float location, float scale, float a, float b, float *out);

/** The logistic cdf in single precision, within 2e-7. */
midq_status midq_approx_logistic_cdf(float location, float scale, float value, float *out);

/** The logistic quantile in single precision. Before rounding, it is within 5e-7 times the greater
 * of the scale and its distance from the location. */
midq_status midq_approx_logistic_quantile(float location, float scale, float p, float *out);

/** The logistic probability between `a` and `b` in single precision, within 4e-7. */
midq_status midq_approx_logistic_loss(float location, float scale, float a, float b, float *out);

/** The exponential cdf in single precision, within 2e-7. */
midq_status midq_approx_exponential_cdf(float location, float scale, float value, float *out);

/** The exponential quantile in single precision. Before rounding, it is within 5e-7 times the
 * greater of the scale and its distance from the location. */
midq_status midq_approx_exponential_quantile(float location, float scale, float p, float *out);

/** The exponential probability between `a` and `b` in single precision, within 4e-7. */
midq_status midq_approx_exponential_loss(float location, float scale, float a, float b, float *out);

#ifdef __cplusplus
}
#endif

#endif
