/* In C11, midq_NAME stands for midq_T_NAME, with T taken from the first array or object among the arguments.
 * Each argument is evaluated once. Put a compound literal that has commas in brackets.
 * midq.h includes this last, after the functions that these macros name.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it. */
#ifndef MIDQ_GENERIC_H
#define MIDQ_GENERIC_H

#if !defined(__cplusplus) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L

/* Two of int, long and long long have the same size, and which of them is int32_t or int64_t differs between
 * compilers. MIDQ_FIXED_ gives an array of any of them its fixed-width type, and leaves other pointers alone. */
#define MIDQ_RETYPE_(p, from, to) from *: (to *)(uintptr_t)(p), const from *: (const to *)(uintptr_t)(p)
#define MIDQ_SIGNS_(p, from, bits) MIDQ_RETYPE_(p, from, int##bits##_t), MIDQ_RETYPE_(p, unsigned from, uint##bits##_t)
#if UINTPTR_MAX > UINT32_MAX && !defined(_WIN32)
#define MIDQ_LONG_(p) MIDQ_SIGNS_(p, long, 64)
#else
#define MIDQ_LONG_(p) MIDQ_SIGNS_(p, long, 32)
#endif
#define MIDQ_FIXED_(p) \
    _Generic((p), MIDQ_SIGNS_(p, int, 32), MIDQ_LONG_(p), MIDQ_SIGNS_(p, long long, 64), default: (p))

/* What a parameter accepts, for one element type. */
#define MIDQ_ARRAY_(prefix, T, object, name) T *: prefix##name
#define MIDQ_CONST_ARRAY_(prefix, T, object, name) T *: prefix##name, const T *: prefix##name
#define MIDQ_OBJECT_(prefix, T, object, name) prefix##object *: prefix##name
#define MIDQ_CONST_OBJECT_(prefix, T, object, name) prefix##object *: prefix##name, const prefix##object *: prefix##name
#define MIDQ_HANDLE_(prefix, T, object, name) prefix##object **: prefix##name

/* The element types that a function exists for. */
#define MIDQ_FLOATS_(TAKES, object, name) \
    TAKES(midq_f32, float, object, name), \
    TAKES(midq_f64, double, object, name)
#define MIDQ_INTEGERS_(TAKES, object, name) \
    TAKES(midq_i16, int16_t, object, name), \
    TAKES(midq_u16, uint16_t, object, name), \
    TAKES(midq_i32, int32_t, object, name), \
    TAKES(midq_u32, uint32_t, object, name), \
    TAKES(midq_i64, int64_t, object, name), \
    TAKES(midq_u64, uint64_t, object, name)
#define MIDQ_SHORTS_(TAKES, object, name) \
    TAKES(midq_i16, int16_t, object, name), \
    TAKES(midq_u16, uint16_t, object, name)
#define MIDQ_ALL_(...) MIDQ_FLOATS_(__VA_ARGS__), MIDQ_INTEGERS_(__VA_ARGS__)

#define midq_sort_with_scratch(data, len, scratch, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_SHORTS_(MIDQ_ARRAY_, , _sort_with_scratch)) \
    (MIDQ_FIXED_(data), len, MIDQ_FIXED_(scratch), __VA_ARGS__)
#define midq_distribution_mean(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mean)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_variance(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_variance)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_adjusted_variance(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_adjusted_variance)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_mid_transform_variance(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mid_transform_variance)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_mid_transform(distribution, values, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mid_transform)) \
    (distribution, MIDQ_FIXED_(values), __VA_ARGS__)
#define midq_distribution_wasserstein(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_wasserstein)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quartiles(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quartiles)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_outliers(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_outliers)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_loss(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_loss)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_penalised_loss(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_penalised_loss)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_mean_loss(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mean_loss)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quantile_loss(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_loss)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_rank_error(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_rank_error)) \
    (distribution, __VA_ARGS__)
#define midq_sort(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _sort)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_select(data, len, index, out) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _select)) \
    (MIDQ_FIXED_(data), len, index, MIDQ_FIXED_(out))
#define midq_select_many(data, len, indices, count, out) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _select_many)) \
    (MIDQ_FIXED_(data), len, indices, count, MIDQ_FIXED_(out))
#define midq_median(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _median)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_quantile(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _quantile)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_quantile_ratio(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _quantile_ratio)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_quantile_element(data, len, p, method, out) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _quantile_element)) \
    (MIDQ_FIXED_(data), len, p, method, MIDQ_FIXED_(out))
#define midq_quantiles(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _quantiles)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_select_read_only(data, len, index, scratch, scratch_len, out) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _select_read_only)) \
    (MIDQ_FIXED_(data), len, index, MIDQ_FIXED_(scratch), scratch_len, MIDQ_FIXED_(out))
#define midq_quantile_read_only(data, len, p, method, scratch, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _quantile_read_only)) \
    (MIDQ_FIXED_(data), len, p, method, MIDQ_FIXED_(scratch), __VA_ARGS__)
#define midq_quantiles_read_only(data, len, p, count, method, scratch, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _quantiles_read_only)) \
    (MIDQ_FIXED_(data), len, p, count, method, MIDQ_FIXED_(scratch), __VA_ARGS__)
#define midq_quartiles(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _quartiles)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_loss(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _loss)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_box_loss(data, len, a, b, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _box_loss)) \
    (MIDQ_FIXED_(data), len, MIDQ_FIXED_(a), MIDQ_FIXED_(b), __VA_ARGS__)
#define midq_distribution_from_sorted(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _distribution_from_sorted)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_distribution_from_unsorted(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _distribution_from_unsorted)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_distribution_from_counts(values, ...) \
    _Generic(MIDQ_FIXED_(values), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _distribution_from_counts)) \
    (MIDQ_FIXED_(values), __VA_ARGS__)
#define midq_distribution_from_weights(values, ...) \
    _Generic(MIDQ_FIXED_(values), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _distribution_from_weights)) \
    (MIDQ_FIXED_(values), __VA_ARGS__)
#define midq_distribution_quantile_from_top(distribution, p, method, out) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_from_top)) \
    (distribution, p, method, MIDQ_FIXED_(out))
#define midq_distribution_standard_error(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_standard_error)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quantile_covariance(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_covariance)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_efficient_estimate(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_efficient_estimate)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_estimate_at_levels(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_estimate_at_levels)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_best_order_statistic(distribution, p, out) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_best_order_statistic)) \
    (distribution, p, MIDQ_FIXED_(out))
#define midq_distribution_credible_interval(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_credible_interval)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_mean_confidence(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mean_confidence)) \
    (distribution, __VA_ARGS__)
#define midq_mean_confidence(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _mean_confidence)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_distribution_mean_confidence_with_sigma(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mean_confidence_with_sigma)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_confidence_quantile(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_confidence_quantile)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_large_sample_interval(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_large_sample_interval)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_large_sample_test(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_large_sample_test)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_exact_quantile_interval(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_exact_quantile_interval)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_mid_interval(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mid_interval)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_exact_quantile_test(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_exact_quantile_test)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quantile_density(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_density)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_tail_exponent(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_tail_exponent)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_linear_scale(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_linear_scale)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_normal_scale(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_normal_scale)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_score_scale(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_score_scale)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_normality(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_normality)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_normality_test(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_normality_test)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_curve_len(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_curve_len)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_qq_curve(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_qq_curve)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_aligned_qq_curve(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_aligned_qq_curve)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quartile_curve(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quartile_curve)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_confidence_band(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_confidence_band)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_line_test(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_line_test)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quartile_fit(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quartile_fit)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_fit_shapes(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_fit_shapes)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_rank_families(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_rank_families)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_identify(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_identify)) \
    (distribution, __VA_ARGS__)
#define midq_lanes_scratch_len(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _lanes_scratch_len)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_lanes_quantiles(data, len, lanes, p, count, method, scratch, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _lanes_quantiles)) \
    (MIDQ_FIXED_(data), len, lanes, p, count, method, MIDQ_FIXED_(scratch), __VA_ARGS__)
#define midq_lanes_quantile_elements(data, len, lanes, p, count, method, scratch, scratch_len, out) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _lanes_quantile_elements)) \
    (MIDQ_FIXED_(data), len, lanes, p, count, method, MIDQ_FIXED_(scratch), scratch_len, MIDQ_FIXED_(out))
#define midq_payloads_merge(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _payloads_merge)) \
    (summary, __VA_ARGS__)
#define midq_payloads_quantiles(bytes, len, lengths, payloads, p, count, scratch, ...) \
    _Generic(scratch, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _payloads_quantiles)) \
    (bytes, len, lengths, payloads, p, count, scratch, __VA_ARGS__)
#define midq_distribution_count(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_count)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quantile(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quantile_ratio(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_ratio)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quantile_element(distribution, p, method, out) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_element)) \
    (distribution, p, method, MIDQ_FIXED_(out))
#define midq_distribution_quantile_by_position(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_by_position)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_cdf(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_cdf)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_survival(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_survival)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_cdf_below(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_cdf_below)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_pmf(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_pmf)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_mid_cdf(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mid_cdf)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_continuous_cdf(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_continuous_cdf)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_compare(first, ...) \
    _Generic(first, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_compare)) \
    (first, __VA_ARGS__)
#define midq_distribution_pp_curve(first, ...) \
    _Generic(first, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_pp_curve)) \
    (first, __VA_ARGS__)
#define midq_distribution_pp_summary(first, ...) \
    _Generic(first, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_pp_summary)) \
    (first, __VA_ARGS__)
#define midq_distribution_two_sample_test(first, ...) \
    _Generic(first, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_two_sample_test)) \
    (first, __VA_ARGS__)
#define midq_distribution_compare_with_model(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_compare_with_model)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_pp_curve_with_model(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_pp_curve_with_model)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_distance(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_distance)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_distance_to_model(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_distance_to_model)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_closest(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_closest)) \
    (distribution, __VA_ARGS__)
#define midq_scores(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _scores)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_conditional_quantile(x, y, len, given, p, method, scratch, ...) \
    _Generic(MIDQ_FIXED_(x), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _conditional_quantile)) \
    (MIDQ_FIXED_(x), MIDQ_FIXED_(y), len, given, p, method, MIDQ_FIXED_(scratch), __VA_ARGS__)
#define midq_dependence_quantile(dependence, y, x_mid_rank, p, out) \
    _Generic(y, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _dependence_quantile)) \
    (dependence, y, x_mid_rank, p, MIDQ_FIXED_(out))
#define midq_simulate(simulation, distribution, out, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _simulate), default: midq_simulate) \
    (simulation, distribution, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_resample(simulation, data, len, out, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_CONST_ARRAY_, , _resample)) \
    (simulation, MIDQ_FIXED_(data), len, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_simulate_rejection(simulation, reference, density, bound, out, ...) \
    _Generic(reference, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _simulate_rejection), default: midq_simulate_rejection) \
    (simulation, reference, density, bound, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_simulate_comparison(simulation, reference, other, out, ...) \
    _Generic(reference, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _simulate_comparison), default: midq_simulate_comparison) \
    (simulation, reference, other, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_simulate_conditional(simulation, dependence, y, x_mid_rank, out, ...) \
    _Generic(y, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _simulate_conditional)) \
    (simulation, dependence, y, x_mid_rank, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_simulate_posterior(simulation, prior, log_likelihood, log_bound, out, ...) \
    _Generic(prior, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _simulate_posterior), default: midq_simulate_posterior) \
    (simulation, prior, log_likelihood, log_bound, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_simulate_loss(simulation, population, p, estimator, repeats, sample, ...) \
    _Generic(population, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _simulate_loss), default: midq_simulate_loss) \
    (simulation, population, p, estimator, repeats, MIDQ_FIXED_(sample), __VA_ARGS__)
#define midq_simulate_loss_between(simulation, population, first, second, repeats, sample, ...) \
    _Generic(population, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _simulate_loss_between), default: midq_simulate_loss_between) \
    (simulation, population, first, second, repeats, MIDQ_FIXED_(sample), __VA_ARGS__)
#define midq_distribution_posterior(prior, ...) \
    _Generic(prior, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_posterior)) \
    (prior, __VA_ARGS__)
#define midq_mad(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _mad)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_trimmed_mean(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _trimmed_mean)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_winsorised_mean(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_ALL_(MIDQ_ARRAY_, , _winsorised_mean)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_distribution_mad(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mad)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_trimmed_mean(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_trimmed_mean)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_winsorised_mean(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_winsorised_mean)) \
    (distribution, __VA_ARGS__)
#define midq_window_mad(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_mad)) \
    (window, __VA_ARGS__)
#define midq_window_trimmed_mean(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_trimmed_mean)) \
    (window, __VA_ARGS__)
#define midq_window_winsorised_mean(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_winsorised_mean)) \
    (window, __VA_ARGS__)
#define midq_sample_init(storage, bytes, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _sample, _sample_init)) \
    (storage, bytes, out)
#define midq_sample_push(sample, ...) \
    _Generic(sample, MIDQ_ALL_(MIDQ_OBJECT_, _sample, _sample_push)) \
    (sample, __VA_ARGS__)
#define midq_sample_extend(sample, data, ...) \
    _Generic(sample, MIDQ_ALL_(MIDQ_OBJECT_, _sample, _sample_extend)) \
    (sample, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_sample_reset(sample) \
    _Generic(sample, MIDQ_ALL_(MIDQ_OBJECT_, _sample, _sample_reset)) \
    (sample)
#define midq_sample_values(sample, data, ...) \
    _Generic(sample, MIDQ_ALL_(MIDQ_OBJECT_, _sample, _sample_values)) \
    (sample, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_distribution_from_sample(sample, ...) \
    _Generic(sample, MIDQ_ALL_(MIDQ_OBJECT_, _sample, _distribution_from_sample)) \
    (sample, __VA_ARGS__)
#define midq_second_pass_plan(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _second_pass_plan)) \
    (summary, __VA_ARGS__)
#define midq_second_pass_scan(pass, data, len, out, ...) \
    _Generic(pass, MIDQ_ALL_(MIDQ_OBJECT_, _second_pass, _second_pass_scan)) \
    (pass, MIDQ_FIXED_(data), len, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_second_pass_merge(pass, ...) \
    _Generic(pass, MIDQ_ALL_(MIDQ_OBJECT_, _second_pass, _second_pass_merge)) \
    (pass, __VA_ARGS__)
#define midq_second_pass_quantile(pass, between, ...) \
    _Generic(pass, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _second_pass, _second_pass_quantile)) \
    (pass, MIDQ_FIXED_(between), __VA_ARGS__)
#define midq_second_pass_quantile_element(pass, between, len, p, method, out) \
    _Generic(pass, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _second_pass, _second_pass_quantile_element)) \
    (pass, MIDQ_FIXED_(between), len, p, method, MIDQ_FIXED_(out))
#define midq_distribution_best_points(distribution, out, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_best_points)) \
    (distribution, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_distribution_quantile_with_missing(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_with_missing)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_quantile_with_contaminated(distribution, ...) \
    _Generic(distribution, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_with_contaminated)) \
    (distribution, __VA_ARGS__)
#define midq_coarsening_init(storage, bytes, stride, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _coarsening, _coarsening_init)) \
    (storage, bytes, stride, out)
#define midq_coarsening_add_block(coarsening, data, ...) \
    _Generic(coarsening, MIDQ_ALL_(MIDQ_OBJECT_, _coarsening, _coarsening_add_block)) \
    (coarsening, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_coarsening_merge(coarsening, ...) \
    _Generic(coarsening, MIDQ_ALL_(MIDQ_OBJECT_, _coarsening, _coarsening_merge)) \
    (coarsening, __VA_ARGS__)
#define midq_coarsening_count(coarsening, ...) \
    _Generic(coarsening, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _coarsening, _coarsening_count)) \
    (coarsening, __VA_ARGS__)
#define midq_coarsening_kept(coarsening, out, ...) \
    _Generic(coarsening, MIDQ_ALL_(MIDQ_OBJECT_, _coarsening, _coarsening_kept)) \
    (coarsening, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_coarsening_quantile(coarsening, ...) \
    _Generic(coarsening, MIDQ_ALL_(MIDQ_OBJECT_, _coarsening, _coarsening_quantile)) \
    (coarsening, __VA_ARGS__)
#define midq_drift_summaries(before, ...) \
    _Generic(before, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _drift_summaries)) \
    (before, __VA_ARGS__)
#define midq_drift_distributions(before, ...) \
    _Generic(before, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _drift_distributions)) \
    (before, __VA_ARGS__)
#define midq_drift_summary_distribution(before, ...) \
    _Generic(before, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _drift_summary_distribution)) \
    (before, __VA_ARGS__)
#define midq_drift_distribution_summary(before, ...) \
    _Generic(before, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _distribution, _drift_distribution_summary)) \
    (before, __VA_ARGS__)
#define midq_median_filter_init(storage, bytes, width, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _median_filter, _median_filter_init)) \
    (storage, bytes, width, out)
#define midq_median_filter_attach(storage, bytes, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _median_filter, _median_filter_attach)) \
    (storage, bytes, out)
#define midq_median_filter_push(filter, value, out) \
    _Generic(filter, MIDQ_ALL_(MIDQ_OBJECT_, _median_filter, _median_filter_push)) \
    (filter, value, MIDQ_FIXED_(out))
#define midq_window_init(storage, bytes, width, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _window, _window_init)) \
    (storage, bytes, width, out)
#define midq_window_attach(storage, bytes, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _window, _window_attach)) \
    (storage, bytes, out)
#define midq_window_push(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_push)) \
    (window, __VA_ARGS__)
#define midq_window_push_left_median(window, value, out) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_push_left_median)) \
    (window, value, MIDQ_FIXED_(out))
#define midq_window_reset(window) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_reset)) \
    (window)
#define midq_window_width(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_width)) \
    (window, __VA_ARGS__)
#define midq_window_count(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_count)) \
    (window, __VA_ARGS__)
#define midq_window_quantile(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_quantile)) \
    (window, __VA_ARGS__)
#define midq_window_quantile_element_ratio(window, p, method, out) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_quantile_element_ratio)) \
    (window, p, method, MIDQ_FIXED_(out))
#define midq_window_median(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_median)) \
    (window, __VA_ARGS__)
#define midq_window_left_median(window, out) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_left_median)) \
    (window, MIDQ_FIXED_(out))
#define midq_window_position(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_position)) \
    (window, __VA_ARGS__)
#define midq_window_position_ratio(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_position_ratio)) \
    (window, __VA_ARGS__)
#define midq_window_sorted(window, out, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _window, _window_sorted)) \
    (window, MIDQ_FIXED_(out), __VA_ARGS__)
#define midq_window_filter(window, data, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_filter)) \
    (window, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_window_filter_with_scratch(window, data, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_filter_with_scratch)) \
    (window, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_window_filter_in_place(window, data, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_filter_in_place)) \
    (window, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_window_filter_in_place_with_scratch(window, data, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_filter_in_place_with_scratch)) \
    (window, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_window_push_hampel(window, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_push_hampel)) \
    (window, __VA_ARGS__)
#define midq_window_filter_hampel(window, data, ...) \
    _Generic(window, MIDQ_ALL_(MIDQ_OBJECT_, _window, _window_filter_hampel)) \
    (window, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_summary_init(storage, bytes, focus, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _summary, _summary_init)) \
    (storage, bytes, focus, out)
#define midq_summary_attach(storage, bytes, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _summary, _summary_attach)) \
    (storage, bytes, out)
#define midq_summary_reset(summary) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_reset)) \
    (summary)
#define midq_summary_push(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_push)) \
    (summary, __VA_ARGS__)
#define midq_summary_push_count(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_push_count)) \
    (summary, __VA_ARGS__)
#define midq_summary_extend(summary, data, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_extend)) \
    (summary, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_summary_extend_skipping_nans(summary, data, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_extend_skipping_nans)) \
    (summary, MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_summary_merge(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_merge)) \
    (summary, __VA_ARGS__)
#define midq_summary_merge_payload(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_merge_payload)) \
    (summary, __VA_ARGS__)
#define midq_summary_encode(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_encode)) \
    (summary, __VA_ARGS__)
#define midq_summary_encoded_len(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_encoded_len)) \
    (summary, __VA_ARGS__)
#define midq_summary_decode(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_decode)) \
    (summary, __VA_ARGS__)
#define midq_summary_info(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_info)) \
    (summary, __VA_ARGS__)
#define midq_summary_range(summary, min, max) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_range)) \
    (summary, MIDQ_FIXED_(min), MIDQ_FIXED_(max))
#define midq_summary_quantile(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_quantile)) \
    (summary, __VA_ARGS__)
#define midq_summary_quantile_ratio(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_quantile_ratio)) \
    (summary, __VA_ARGS__)
#define midq_summary_quantiles(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_quantiles)) \
    (summary, __VA_ARGS__)
#define midq_summary_quantiles_ratio(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_quantiles_ratio)) \
    (summary, __VA_ARGS__)
#define midq_summary_cdfs(summary, values, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_cdfs)) \
    (summary, MIDQ_FIXED_(values), __VA_ARGS__)
#define midq_summary_mean(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_mean)) \
    (summary, __VA_ARGS__)
#define midq_summary_exact_quantile(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_exact_quantile)) \
    (summary, __VA_ARGS__)
#define midq_summary_cdf(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_cdf)) \
    (summary, __VA_ARGS__)
#define midq_summary_share_below(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_share_below)) \
    (summary, __VA_ARGS__)
#define midq_summary_share_above(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_share_above)) \
    (summary, __VA_ARGS__)
#define midq_summary_loss(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_loss)) \
    (summary, __VA_ARGS__)
#define midq_summary_quartiles(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_quartiles)) \
    (summary, __VA_ARGS__)
#define midq_summary_knots(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_knots)) \
    (summary, __VA_ARGS__)
#define midq_distribution_from_summary(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _distribution_from_summary)) \
    (summary, __VA_ARGS__)
#define midq_summary_encode_bare(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_encode_bare)) \
    (summary, __VA_ARGS__)
#define midq_summary_decode_bare(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_OBJECT_, _summary, _summary_decode_bare)) \
    (summary, __VA_ARGS__)
#define midq_frame_encode(summaries, ...) \
    _Generic(summaries, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _frame_encode)) \
    (summaries, __VA_ARGS__)
#define midq_summary_movement(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_movement)) \
    (summary, __VA_ARGS__)
#define midq_summary_movement_since_payload(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_movement_since_payload)) \
    (summary, __VA_ARGS__)
#define midq_summary_movement_since_bare(summary, ...) \
    _Generic(summary, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _summary, _summary_movement_since_bare)) \
    (summary, __VA_ARGS__)
#define midq_rolling_init(storage, bytes, periods, focus, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _rolling, _rolling_init)) \
    (storage, bytes, periods, focus, out)
#define midq_rolling_attach(storage, bytes, out) \
    _Generic(out, MIDQ_ALL_(MIDQ_HANDLE_, _rolling, _rolling_attach)) \
    (storage, bytes, out)
#define midq_rolling_current(rolling, ...) \
    _Generic(rolling, MIDQ_ALL_(MIDQ_OBJECT_, _rolling, _rolling_current)) \
    (rolling, __VA_ARGS__)
#define midq_rolling_total(rolling, ...) \
    _Generic(rolling, MIDQ_ALL_(MIDQ_CONST_OBJECT_, _rolling, _rolling_total)) \
    (rolling, __VA_ARGS__)
#define midq_rolling_end_period(rolling) \
    _Generic(rolling, MIDQ_ALL_(MIDQ_OBJECT_, _rolling, _rolling_end_period)) \
    (rolling)
#define midq_quantile_fixed(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_INTEGERS_(MIDQ_ARRAY_, , _quantile_fixed)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_quantile_fixed_read_only(data, len, p, method, scratch, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_INTEGERS_(MIDQ_CONST_ARRAY_, , _quantile_fixed_read_only)) \
    (MIDQ_FIXED_(data), len, p, method, MIDQ_FIXED_(scratch), __VA_ARGS__)
#define midq_distribution_quantile_fixed(distribution, ...) \
    _Generic(distribution, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _distribution, _distribution_quantile_fixed)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_from_histogram(first, bins, len, out) \
    _Generic(out, MIDQ_INTEGERS_(MIDQ_OBJECT_, _distribution, _distribution_from_histogram)) \
    (first, bins, len, out)
#define midq_mad_fixed(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_INTEGERS_(MIDQ_ARRAY_, , _mad_fixed)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_trimmed_mean_fixed(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_INTEGERS_(MIDQ_ARRAY_, , _trimmed_mean_fixed)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_winsorised_mean_fixed(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_INTEGERS_(MIDQ_ARRAY_, , _winsorised_mean_fixed)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#define midq_distribution_mad_fixed(distribution, ...) \
    _Generic(distribution, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _distribution, _distribution_mad_fixed)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_trimmed_mean_fixed(distribution, ...) \
    _Generic(distribution, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _distribution, _distribution_trimmed_mean_fixed)) \
    (distribution, __VA_ARGS__)
#define midq_distribution_winsorised_mean_fixed(distribution, ...) \
    _Generic(distribution, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _distribution, _distribution_winsorised_mean_fixed)) \
    (distribution, __VA_ARGS__)
#define midq_window_mad_fixed(window, ...) \
    _Generic(window, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _window, _window_mad_fixed)) \
    (window, __VA_ARGS__)
#define midq_window_trimmed_mean_fixed(window, ...) \
    _Generic(window, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _window, _window_trimmed_mean_fixed)) \
    (window, __VA_ARGS__)
#define midq_window_winsorised_mean_fixed(window, ...) \
    _Generic(window, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _window, _window_winsorised_mean_fixed)) \
    (window, __VA_ARGS__)
#define midq_window_quantile_fixed(window, ...) \
    _Generic(window, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _window, _window_quantile_fixed)) \
    (window, __VA_ARGS__)
#define midq_summary_exact_quantile_fixed(summary, ...) \
    _Generic(summary, MIDQ_INTEGERS_(MIDQ_CONST_OBJECT_, _summary, _summary_exact_quantile_fixed)) \
    (summary, __VA_ARGS__)
#define midq_drop_nan(data, ...) \
    _Generic(MIDQ_FIXED_(data), MIDQ_FLOATS_(MIDQ_ARRAY_, , _drop_nan)) \
    (MIDQ_FIXED_(data), __VA_ARGS__)
#endif

#endif
