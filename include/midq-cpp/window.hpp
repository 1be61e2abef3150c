// Windows and median filters. Include midq.hpp.
// SPDX-License-Identifier: MIT OR Apache-2.0
#ifndef MIDQ_CPP_WINDOW_HPP
#define MIDQ_CPP_WINDOW_HPP

#include "basics.hpp"

namespace midq {

/// Exact quantiles of the latest N readings.
template <class T, size_t N>
class Window : public detail::Storage<MIDQ_STRUCT(T, window), MIDQ_WINDOW_BYTES(N, sizeof(T))> {
    static_assert(N >= 1 && N <= MIDQ_WINDOW_MAX_WIDTH, "a window's width is from 1 to MIDQ_WINDOW_MAX_WIDTH");
    static constexpr size_t bytes = MIDQ_WINDOW_BYTES(N, sizeof(T));

public:
    using detail::Storage<MIDQ_STRUCT(T, window), bytes>::handle;

    // The assertion above leaves nothing to fail.
    Window() { (void)call(MIDQ_FUNCTION(T, window_init), handle(), bytes, N); }

    /// A NaN takes a slot, and is no part of any answer.
    Status push(T value) { return MIDQ_FUNCTION(T, window_push)(handle(), value); }
    /// push and left_median in one call, which is quicker.
    auto push_left_median(T value) { return call(MIDQ_FUNCTION(T, window_push_left_median), handle(), value); }
    Status reset() { return MIDQ_FUNCTION(T, window_reset)(handle()); }

    /// How many readings the answers rest on.
    Result<size_t> count() const { return call(MIDQ_FUNCTION(T, window_count), handle()); }
    Result<double> median() const { return call(MIDQ_FUNCTION(T, window_median), handle()); }
    /// One of the readings, with no floating-point code.
    auto left_median() const { return call(MIDQ_FUNCTION(T, window_left_median), handle()); }
    Result<double> quantile(double p, Method method) const {
        return call(MIDQ_FUNCTION(T, window_quantile), handle(), p, midq_method(method));
    }
    auto quantile_element(Ratio p, Method method) const {
        return call(MIDQ_FUNCTION(T, window_quantile_element_ratio), handle(), p, midq_method(method));
    }
    auto quantile_fixed(Ratio p, Method method) const {
        return call(MIDQ_INTEGER_FUNCTION(T, window_quantile_fixed), handle(), p, midq_method(method));
    }
    /// The share of the readings below a value, counting half of those equal to it.
    Result<double> position(T value) const { return call(MIDQ_FUNCTION(T, window_position), handle(), value); }

    /// The median absolute deviation.
    Result<double> mad() const { return call(MIDQ_FUNCTION(T, window_mad), handle()); }
    Result<double> trimmed_mean(double p) const { return call(MIDQ_FUNCTION(T, window_trimmed_mean), handle(), p); }
    Result<double> winsorised_mean(double p) const {
        return call(MIDQ_FUNCTION(T, window_winsorised_mean), handle(), p);
    }
    auto mad_fixed() const { return call(MIDQ_INTEGER_FUNCTION(T, window_mad_fixed), handle()); }
    auto trimmed_mean_fixed(Ratio p) const {
        return call(MIDQ_INTEGER_FUNCTION(T, window_trimmed_mean_fixed), handle(), p);
    }
    auto winsorised_mean_fixed(Ratio p) const {
        return call(MIDQ_INTEGER_FUNCTION(T, window_winsorised_mean_fixed), handle(), p);
    }

    /// One step of a Hampel filter: the reading or the median as `value`, and `is_replaced`.
    auto push_hampel(T value, Ratio threshold, T least_deviation) {
        return call(MIDQ_FUNCTION(T, window_push_hampel), handle(), value, threshold, least_deviation);
    }
    /// The same for each reading, in place. Returns how many it replaced.
    Result<size_t> filter_hampel(Span<T> data, Ratio threshold, T least_deviation) {
        return call(MIDQ_FUNCTION(T, window_filter_hampel), handle(), detail::write(data), data.size(), threshold,
                    least_deviation);
    }

    /// Pushes each reading and writes the quantile after it to `out`. Returns how many places have none, and hold NaN.
    Result<size_t> filter(Span<const T> data, double p, Method method, Span<double> out) {
        return filter_with_scratch(data, p, method, {nullptr, 0}, out);
    }
    Result<size_t> filter_in_place(Span<T> data, Ratio p, Method method) {
        return filter_in_place_with_scratch(data, p, method, {nullptr, 0});
    }
    /// On a host, MIDQ_WINDOW_SCRATCH_LEN(N) words of scratch make a wide window faster.
    Result<size_t> filter_with_scratch(Span<const T> data, double p, Method method, Span<uint64_t> scratch,
                                       Span<double> out) {
        if (out.size() < data.size()) return {MIDQ_ERROR_BUFFER_TOO_SMALL, 0};
        return call(MIDQ_FUNCTION(T, window_filter_with_scratch), handle(), detail::read(data), data.size(), p,
                    midq_method(method), scratch.data(), scratch.size(), out.data());
    }
    Result<size_t> filter_in_place_with_scratch(Span<T> data, Ratio p, Method method, Span<uint64_t> scratch) {
        return call(MIDQ_FUNCTION(T, window_filter_in_place_with_scratch), handle(), detail::write(data), data.size(),
                    p, midq_method(method), scratch.data(), scratch.size());
    }
};

namespace detail {

template <class T> constexpr size_t median_filter_bytes(size_t width) {
    return sizeof(T) == 2   ? MIDQ_I16_MEDIAN_FILTER_BYTES(width)
           : sizeof(T) == 4 ? MIDQ_I32_MEDIAN_FILTER_BYTES(width)
                            : MIDQ_I64_MEDIAN_FILTER_BYTES(width);
}

} // namespace detail

/// The median of the latest N readings, and no other answer. It is usually faster than a Window, and takes
/// less flash but more RAM.
template <class T, size_t N>
class MedianFilter : public detail::Storage<MIDQ_STRUCT(T, median_filter), detail::median_filter_bytes<T>(N)> {
    static_assert(N >= 1 && N <= (sizeof(size_t) > 2 ? MIDQ_MEDIAN_FILTER_MAX_WIDTH : 1000), "the width is out of range");

public:
    // The assertion above leaves nothing to fail.
    MedianFilter() {
        (void)call(MIDQ_FUNCTION(T, median_filter_init), this->handle(), detail::median_filter_bytes<T>(N), N);
    }

    /// The middle reading, or the lower of the middle two. A NaN is refused.
    auto push(T value) { return call(MIDQ_FUNCTION(T, median_filter_push), this->handle(), value); }
};

} // namespace midq

#endif
