// Sorting, selection and statistics of arrays. Include midq.hpp.
// SPDX-License-Identifier: MIT OR Apache-2.0
#ifndef MIDQ_CPP_ARRAYS_HPP
#define MIDQ_CPP_ARRAYS_HPP

#include "basics.hpp"

namespace midq {

// Below, a Range is anything that a Span can borrow. All but the last three functions may reorder it.

template <class Range, class T = detail::Element<Range>> [[nodiscard]] Status sort(Range &&data) {
    return MIDQ_FUNCTION(T, sort)(detail::write(data), detail::size(data));
}

/// Of 16-bit integers, faster without vectors if the scratch has MIDQ_SORT_SCRATCH_LEN(size) elements.
template <class Range, class T = detail::Element<Range>>
[[nodiscard]] Status sort_with_scratch(Range &&data, Span<detail::Element<Range>> scratch) {
    static_assert(sizeof(T) == 2, "only 16-bit integers sort with scratch");
    const auto function = detail::function<detail::index<T>(), midq_i16_sort_with_scratch, midq_u16_sort_with_scratch>;
    return function(detail::write(data), detail::size(data), detail::write(scratch), scratch.size());
}

/// The value at an index of the sorted order.
template <class Range, class T = detail::Element<Range>> auto select(Range &&data, size_t index) {
    return call(MIDQ_FUNCTION(T, select), detail::write(data), detail::size(data), index);
}

template <class Range, class T = detail::Element<Range>> Result<double> median(Range &&data) {
    return call(MIDQ_FUNCTION(T, median), detail::write(data), detail::size(data));
}

template <class Range, class T = detail::Element<Range>>
Result<double> quantile(Range &&data, double p, Method method) {
    return call(MIDQ_FUNCTION(T, quantile), detail::write(data), detail::size(data), p, midq_method(method));
}

template <class Range, class T = detail::Element<Range>> Result<double> quantile(Range &&data, Ratio p, Method method) {
    return call(MIDQ_FUNCTION(T, quantile_ratio), detail::write(data), detail::size(data), p, midq_method(method));
}

/// One of the values, so that 64-bit integers stay exact.
template <class Range, class T = detail::Element<Range>> auto quantile_element(Range &&data, double p, Method method) {
    return call(MIDQ_FUNCTION(T, quantile_element), detail::write(data), detail::size(data), p, midq_method(method));
}

/// Of integers, with no floating-point code.
template <class Range, class T = detail::Element<Range>> auto quantile_fixed(Range &&data, Ratio p, Method method) {
    const auto function = MIDQ_INTEGER_FUNCTION(T, quantile_fixed);
    return call(function, detail::write(data), detail::size(data), p, midq_method(method));
}

/// Writes one quantile for each probability to the start of `out`.
template <class Range, class T = detail::Element<Range>>
[[nodiscard]] Status quantiles(Range &&data, Span<const double> p, Method method, Span<double> out) {
    if (out.size() < p.size()) return MIDQ_ERROR_BUFFER_TOO_SMALL;
    const auto function = MIDQ_FUNCTION(T, quantiles);
    return function(detail::write(data), detail::size(data), p.data(), p.size(), midq_method(method), out.data());
}

template <class Range, class T = detail::Element<Range>> Result<midq_quartiles> quartiles(Range &&data) {
    return call(MIDQ_FUNCTION(T, quartiles), detail::write(data), detail::size(data));
}

/// The median absolute deviation.
template <class Range, class T = detail::Element<Range>> Result<double> mad(Range &&data) {
    return call(MIDQ_FUNCTION(T, mad), detail::write(data), detail::size(data));
}

template <class Range, class T = detail::Element<Range>> Result<double> trimmed_mean(Range &&data, double p) {
    return call(MIDQ_FUNCTION(T, trimmed_mean), detail::write(data), detail::size(data), p);
}

template <class Range, class T = detail::Element<Range>> Result<double> winsorised_mean(Range &&data, double p) {
    return call(MIDQ_FUNCTION(T, winsorised_mean), detail::write(data), detail::size(data), p);
}

/// These three are for integers, and have no floating-point code.
template <class Range, class T = detail::Element<Range>> auto mad_fixed(Range &&data) {
    return call(MIDQ_INTEGER_FUNCTION(T, mad_fixed), detail::write(data), detail::size(data));
}

template <class Range, class T = detail::Element<Range>> auto trimmed_mean_fixed(Range &&data, Ratio p) {
    return call(MIDQ_INTEGER_FUNCTION(T, trimmed_mean_fixed), detail::write(data), detail::size(data), p);
}

template <class Range, class T = detail::Element<Range>> auto winsorised_mean_fixed(Range &&data, Ratio p) {
    return call(MIDQ_INTEGER_FUNCTION(T, winsorised_mean_fixed), detail::write(data), detail::size(data), p);
}

/// Moves the NaNs to the end, and counts them.
template <class Range, class T = detail::Element<Range>> Result<size_t> drop_nan(Range &&data) {
    static_assert(detail::is_one_of<T, float, double>, "only floats have NaNs");
    const auto function = detail::function<sizeof(T) / 8, midq_f32_drop_nan, midq_f64_drop_nan>;
    return call(function, detail::write(data), detail::size(data));
}

/// The scratch has at least MIDQ_MIN_SCRATCH elements.
template <class Range, class T = detail::Element<Range>>
Result<double> quantile_read_only(Range &&data, double p, Method method, Span<detail::Element<Range>> scratch) {
    return call(MIDQ_FUNCTION(T, quantile_read_only), detail::read(data), detail::size(data), p, midq_method(method),
                detail::write(scratch), scratch.size());
}

template <class Range, class T = detail::Element<Range>>
[[nodiscard]] Status quantiles_read_only(Range &&data, Span<const double> p, Method method,
                                         Span<detail::Element<Range>> scratch, Span<double> out) {
    if (out.size() < p.size()) return MIDQ_ERROR_BUFFER_TOO_SMALL;
    const auto function = MIDQ_FUNCTION(T, quantiles_read_only);
    return function(detail::read(data), detail::size(data), p.data(), p.size(), midq_method(method),
                    detail::write(scratch), scratch.size(), out.data());
}

/// The share of the values that are strictly between a and b.
template <class Range, class T = detail::Element<Range>>
Result<double> loss(Range &&data, detail::Element<Range> a, detail::Element<Range> b) {
    return call(MIDQ_FUNCTION(T, loss), detail::read(data), detail::size(data), a, b);
}

} // namespace midq

#endif
