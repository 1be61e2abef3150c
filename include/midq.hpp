// midq for C++17: overloads by element type, and objects that own their storage.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Each function forwards to the one of the same name in the C API, documented in midq/. Nothing here allocates, throws or
// includes the C++ library, so it also suits firmware that has none.
#ifndef MIDQ_HPP
#define MIDQ_HPP

#if __cplusplus < 201703L
#error "midq.hpp needs C++17. midq.h works with earlier standards."
#endif

#include "midq.h"

#define MIDQ_INTEGER_NAMES_(end) \
    midq_i16##end, midq_u16##end, midq_i32##end, midq_u32##end, midq_i64##end, midq_u64##end
#define MIDQ_NAMES_(end) MIDQ_INTEGER_NAMES_(end), midq_f32##end, midq_f64##end

/// The C function for an element type: MIDQ_FUNCTION(float, sort) is midq_f32_sort. Only that one is linked.
#define MIDQ_FUNCTION(T, name) (::midq::detail::function<::midq::detail::index<T>(), MIDQ_NAMES_(_##name)>)
/// The same, for a function that only integers have.
#define MIDQ_INTEGER_FUNCTION(T, name) \
    (::midq::detail::function<::midq::detail::integer_index<T>(), MIDQ_INTEGER_NAMES_(_##name)>)
/// The C struct for an element type: MIDQ_STRUCT(float, distribution) is midq_f32_distribution.
#define MIDQ_STRUCT(T, name) ::midq::detail::Nth<::midq::detail::index<T>(), MIDQ_NAMES_(_##name)>

namespace midq {

namespace detail {

template <class T, class... Types> inline constexpr bool is_one_of = (is_one_of<T, Types> || ...);
template <class T, class U> inline constexpr bool is_one_of<T, U> = false;
template <class T> inline constexpr bool is_one_of<T, T> = true;

// A type's place in MIDQ_NAMES_. Integers go by size, since int32_t is int to one compiler and long to another.
template <class T> constexpr size_t index() {
    using Const = const T;
    constexpr bool is_signed = is_one_of<Const, const short, const int, const long, const long long>;
    constexpr bool is_unsigned =
        is_one_of<Const, const unsigned short, const unsigned, const unsigned long, const unsigned long long>;
    constexpr bool is_float = is_one_of<Const, const float, const double>;
    static_assert(is_signed || is_unsigned || is_float, "midq takes float, double and integers of 16, 32 or 64 bits");
    return is_float ? 6 + sizeof(T) / 8 : sizeof(T) / 4 * 2 + is_unsigned;
}

template <class T> constexpr size_t integer_index() {
    static_assert(index<T>() < 6, "midq has this function only for integers");
    return index<T>();
}

template <size_t N, class First, class... Rest> struct NthOf : NthOf<N - 1, Rest...> {};
template <class First, class... Rest> struct NthOf<0, First, Rest...> { using Type = First; };
template <size_t N, class... Types> using Nth = typename NthOf<N, Types...>::Type;

template <size_t N, auto First, auto... Rest> inline constexpr auto function = function<N - 1, Rest...>;
template <auto First, auto... Rest> inline constexpr auto function<0, First, Rest...> = First;

template <class T> T dereference(T *);
template <class T> T &reference();

template <class T>
using Fixed = Nth<index<T>(), int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t, float, double>;

// An array as C spells its type.
template <class T> Fixed<T> *fixed(T *data) { return reinterpret_cast<Fixed<T> *>(data); }
template <class T> const Fixed<T> *fixed(const T *data) { return reinterpret_cast<const Fixed<T> *>(data); }

} // namespace detail

enum class Method : midq_method {
    left = MIDQ_METHOD_LEFT,
    right = MIDQ_METHOD_RIGHT,
    mid = MIDQ_METHOD_MID,
    linear = MIDQ_METHOD_LINEAR,
    hf1 = MIDQ_METHOD_HF1,
    hf2 = MIDQ_METHOD_HF2,
    hf3 = MIDQ_METHOD_HF3,
    hf4 = MIDQ_METHOD_HF4,
    hf5 = MIDQ_METHOD_HF5,
    hf6 = MIDQ_METHOD_HF6,
    hf7 = MIDQ_METHOD_HF7,
    hf8 = MIDQ_METHOD_HF8,
    hf9 = MIDQ_METHOD_HF9,
};

enum class Focus : midq_focus { even = MIDQ_FOCUS_EVEN, tails = MIDQ_FOCUS_TAILS };

/// An exact probability, which needs no floating-point code: Ratio{99, 100}.
using Ratio = midq_ratio;

/// Whether a call succeeded.
class Status {
public:
    constexpr Status(midq_status code) : code_(code) {}
    /// MIDQ_OK or a MIDQ_ERROR_ constant.
    constexpr midq_status code() const { return code_; }
    constexpr bool ok() const { return code_ == MIDQ_OK; }
    constexpr explicit operator bool() const { return ok(); }
    const char *message() const { return midq_status_message(code_); }

private:
    midq_status code_;
};

/// A value, or the reason that there is none.
template <class Value> class [[nodiscard]] Result : public Status {
public:
    constexpr Result(Status status, const Value &value) : Status(status), value_(value) {}
    /// After a failure, this stops the program with a trap instead of making up a number.
    constexpr Value operator*() const { return *operator->(); }
    constexpr const Value *operator->() const {
#ifdef _MSC_VER
        if (!ok()) __debugbreak();
#else
        if (!ok()) __builtin_trap();
#endif
        return &value_;
    }
    constexpr Value value_or(const Value &fallback) const { return ok() ? value_ : fallback; }

private:
    Value value_;
};

/// Calls any C function whose last parameter is its output, and returns that: call(midq_normal_quantile, 0, 1, p).
template <class... Parameters, class... Arguments>
auto call(midq_status (*function)(Parameters...), Arguments... arguments) {
    using Out = detail::Nth<sizeof...(Parameters) - 1, Parameters...>;
    decltype(detail::dereference(Out())) value{};
    const Status status = function(arguments..., &value);
    return Result<decltype(value)>(status, value);
}

/// Borrows an array, anything with data() and size(), or a pointer and a length.
template <class T> class Span {
public:
    constexpr Span() : Span(nullptr, 0) {}
    constexpr Span(T *data, size_t size) : data_(data), size_(size) {}
    template <size_t N> constexpr Span(T (&array)[N]) : Span(array, N) {}
    template <class Range, class = decltype(detail::reference<Range>().data())>
    constexpr Span(Range &&range) : Span(range.data(), range.size()) {}
    constexpr T *data() const { return data_; }
    constexpr size_t size() const { return size_; }

private:
    T *data_;
    size_t size_;
};

namespace detail {

template <class T, size_t N> constexpr Span<T> span(T (&array)[N]) { return array; }
template <class T> constexpr Span<T> span(T *data, size_t size) { return {data, size}; }
template <class Range> constexpr auto span(Range &range) -> decltype(span(range.data(), 0)) { return range; }

template <class Range> using Element = decltype(dereference(span(reference<Range>()).data()));

// The start of a range that is only read, and of one that is reordered.
template <class Range> auto read(Range &range) { return fixed(span(range).data()); }
template <class Range> auto write(Range &range) {
    static_assert(is_one_of<decltype(span(range).data()), Element<Range> *>,
                  "this call reorders its data: pass a copy, or use midq::quantile_read_only");
    return read(range);
}
template <class Range> constexpr size_t size(Range &range) { return span(range).size(); }

} // namespace detail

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

namespace detail {

// The bytes of a C object. They hold no pointers, so a copy of them is an independent object.
template <class Handle, size_t Bytes> class Storage {
public:
    /// For the C functions that have no member here.
    Handle *handle() { return reinterpret_cast<Handle *>(bytes_); }
    const Handle *handle() const { return reinterpret_cast<const Handle *>(bytes_); }

private:
    alignas(MIDQ_ALIGN) unsigned char bytes_[Bytes] = {};
};

} // namespace detail

/// The bytes of a Summary that holds this many distinct values exactly.
template <class T> constexpr size_t summary_bytes(size_t capacity) {
    const size_t bytes[] = {MIDQ_I16_SUMMARY_BYTES(capacity), MIDQ_U16_SUMMARY_BYTES(capacity),
                            MIDQ_I32_SUMMARY_BYTES(capacity), MIDQ_U32_SUMMARY_BYTES(capacity),
                            MIDQ_I64_SUMMARY_BYTES(capacity), MIDQ_U64_SUMMARY_BYTES(capacity),
                            MIDQ_F32_SUMMARY_BYTES(capacity), MIDQ_F64_SUMMARY_BYTES(capacity)};
    return bytes[detail::index<T>()];
}

/// One answer for each of N questions.
template <class Answer, size_t N> struct Answers {
    Answer items[N];
    constexpr const Answer &operator[](size_t index) const { return items[index]; }
};

/// What `movement` measures, and how much of it is drift: {distance in parts per million, level, shift}.
template <class T> using Limits = MIDQ_STRUCT(T, movement_limits);

namespace detail {

// A C object that lies in another's storage.
template <class Handle> class Borrowed {
public:
    explicit Borrowed(Handle *handle) : handle_(handle) {}
    Handle *handle() const { return handle_; }

private:
    Handle *handle_;
};

} // namespace detail

/// The members of every summary, wherever its bytes are. Those that change it do not compile for a const Place.
template <class T, class Place> class SummaryIn : public Place {
public:
    using Place::handle;
    using Place::Place;

    /// A NaN is refused. The status may be ignored, since info() counts them.
    Status push(T value) { return MIDQ_FUNCTION(T, summary_push)(handle(), value); }
    Status push(T value, uint64_t count) { return MIDQ_FUNCTION(T, summary_push_count)(handle(), value, count); }
    /// If any value is NaN, none is added.
    [[nodiscard]] Status extend(Span<const T> data) {
        return MIDQ_FUNCTION(T, summary_extend)(handle(), detail::read(data), data.size());
    }
    template <class Other> [[nodiscard]] Status merge(const SummaryIn<T, Other> &other) {
        return MIDQ_FUNCTION(T, summary_merge)(handle(), other.handle());
    }
    /// Merges an encoded summary.
    [[nodiscard]] Status merge_payload(Span<const uint8_t> payload) {
        return MIDQ_FUNCTION(T, summary_merge_payload)(handle(), payload.data(), payload.size());
    }
    Status reset() { return MIDQ_FUNCTION(T, summary_reset)(handle()); }

    /// The count, the refused NaNs, and whether every answer is exact.
    Result<midq_summary_info> info() const { return call(MIDQ_FUNCTION(T, summary_info), handle()); }
    /// A value, with the lower and upper bounds of the true quantile.
    auto quantile(double p) const { return call(MIDQ_FUNCTION(T, summary_quantile), handle(), p); }
    auto quantile(Ratio p) const { return call(MIDQ_FUNCTION(T, summary_quantile_ratio), handle(), p); }
    /// The estimates at an array of doubles, or of Ratios.
    template <size_t N> auto quantiles(const double (&p)[N]) const {
        return each<N>(MIDQ_FUNCTION(T, summary_quantiles), p);
    }
    template <size_t N> auto quantiles(const Ratio (&p)[N]) const {
        return each<N>(MIDQ_FUNCTION(T, summary_quantiles_ratio), p);
    }
    template <size_t N> auto cdfs(const T (&values)[N]) const { return each<N>(MIDQ_FUNCTION(T, summary_cdfs), values); }
    /// An estimate, with the lower and upper bounds of the true mean.
    Result<midq_mean> mean() const { return call(MIDQ_FUNCTION(T, summary_mean), handle()); }
    /// Fails unless the summary is still exact.
    Result<double> exact_quantile(double p, Method method) const {
        return call(MIDQ_FUNCTION(T, summary_exact_quantile), handle(), p, midq_method(method));
    }
    Result<midq_share> cdf(T value) const { return call(MIDQ_FUNCTION(T, summary_cdf), handle(), value); }
    Result<midq_quartiles> quartiles() const { return call(MIDQ_FUNCTION(T, summary_quartiles), handle()); }

    /// Fits the summary into the payload, and returns how many bytes that took.
    Result<size_t> encode(Span<uint8_t> payload) const {
        return call(MIDQ_FUNCTION(T, summary_encode), handle(), payload.data(), payload.size());
    }
    /// Replaces the summary with an encoded one.
    [[nodiscard]] Status decode(Span<const uint8_t> payload) {
        return MIDQ_FUNCTION(T, summary_decode)(handle(), payload.data(), payload.size());
    }
    /// The same two with no checksum or element type, for links where each byte counts.
    Result<size_t> encode_bare(Span<uint8_t> payload) const {
        return call(MIDQ_FUNCTION(T, summary_encode_bare), handle(), payload.data(), payload.size());
    }
    [[nodiscard]] Status decode_bare(Span<const uint8_t> payload) {
        return MIDQ_FUNCTION(T, summary_decode_bare)(handle(), payload.data(), payload.size());
    }

    /// How the readings have moved since those of a summary, a payload or a bare payload.
    template <class Other> auto movement(const SummaryIn<T, Other> &before, const Limits<T> &limits) const {
        return call(MIDQ_FUNCTION(T, summary_movement), handle(), before.handle(), &limits);
    }
    auto movement_since_payload(Span<const uint8_t> before, const Limits<T> &limits) const {
        return call(MIDQ_FUNCTION(T, summary_movement_since_payload), handle(), before.data(), before.size(), &limits);
    }
    auto movement_since_bare(Span<const uint8_t> before, const Limits<T> &limits) const {
        return call(MIDQ_FUNCTION(T, summary_movement_since_bare), handle(), before.data(), before.size(), &limits);
    }

private:
    template <size_t N, class Handle, class Question, class Answer>
    auto each(midq_status (*ask)(Handle, const Question *, size_t, Answer *), const Question *about) const {
        Answers<Answer, N> answers{};
        const Status status = ask(handle(), about, N, answers.items);
        return Result<Answers<Answer, N>>{status, answers};
    }
};

/// Summarises an endless stream in this many bytes, with bounds that always hold.
template <class T, size_t Bytes> class Summary : public SummaryIn<T, detail::Storage<MIDQ_STRUCT(T, summary), Bytes>> {
    static_assert(Bytes >= summary_bytes<T>(MIDQ_SUMMARY_MIN_CAPACITY), "too few bytes for a summary");

public:
    Summary() : Summary(Focus::even) {}
    // Only a Focus that is none of the enumerators can fail, and then every later call says so.
    explicit Summary(Focus focus) {
        (void)call(MIDQ_FUNCTION(T, summary_init), this->handle(), Bytes, midq_focus(focus));
    }
};

/// Shares the frame among the channels, and returns how many bytes they took. For channels of several types, write a
/// frame for each type, one after another.
template <class T, class... Places>
Result<size_t> encode_frame(Span<uint8_t> frame, const SummaryIn<T, Places> &...channels) {
    const MIDQ_STRUCT(T, summary) *const handles[] = {channels.handle()...};
    return call(MIDQ_FUNCTION(T, frame_encode), handles, sizeof...(Places), frame.data(), frame.size());
}

/// Checks a whole frame whose channels have these types, and gives each one's bare payload.
template <class... Types> auto split_frame(Span<const uint8_t> frame) {
    static_assert(MIDQ_TYPE_I16 == detail::index<int16_t>() && MIDQ_TYPE_F64 == detail::index<double>());
    const midq_type types[] = {midq_type(detail::index<Types>())...};
    size_t lengths[sizeof...(Types)] = {};
    const Status status = midq_frame_split(frame.data(), frame.size(), types, sizeof...(Types), lengths);
    Answers<Span<const uint8_t>, sizeof...(Types)> payloads{};
    const uint8_t *start = frame.data();
    for (size_t channel = 0; channel < sizeof...(Types); start += lengths[channel++]) {
        payloads.items[channel] = {start, lengths[channel]};
    }
    return Result<decltype(payloads)>(status, payloads);
}

/// The bytes of a Rolling that gives each of its periods this many, or a few more.
template <class T> constexpr size_t rolling_bytes(size_t periods, size_t period_bytes) {
    return sizeof(T) == 8 ? MIDQ_F64_ROLLING_BYTES(periods, period_bytes)
                          : MIDQ_F32_ROLLING_BYTES(periods, period_bytes);
}

/// Summarises the last few periods of a stream, such as 24 hours, in this many bytes.
template <class T, uint32_t Periods, size_t Bytes>
class Rolling : public detail::Storage<MIDQ_STRUCT(T, rolling), Bytes> {
    static_assert(Periods >= 1 && Periods <= MIDQ_ROLLING_MAX_PERIODS, "too few or too many periods");
    static_assert(Bytes >= rolling_bytes<T>(Periods, 16 + 2 * sizeof(T)), "too few bytes for these periods");
    template <class Handle> using Part = SummaryIn<T, detail::Borrowed<Handle>>;

public:
    using detail::Storage<MIDQ_STRUCT(T, rolling), Bytes>::handle;

    Rolling() : Rolling(Focus::even) {}
    explicit Rolling(Focus focus) {
        (void)call(MIDQ_FUNCTION(T, rolling_init), handle(), Bytes, Periods, midq_focus(focus));
    }

    /// Adds a value to the period in progress.
    Status push(T value) { return current().push(value); }
    /// Ends the period in progress, which may be empty: it joins the total, and the oldest leaves.
    [[nodiscard]] Status end_period() { return MIDQ_FUNCTION(T, rolling_end_period)(handle()); }

    /// The period in progress, as a summary that borrows from this object.
    auto current() { return part(call(MIDQ_FUNCTION(T, rolling_current), handle())); }
    /// The periods that have ended and not yet left, likewise. It can only be read.
    auto total() const { return part(call(MIDQ_FUNCTION(T, rolling_total), handle())); }

private:
    // Before the constructor has run, the zeros stand in for a summary, so that each call on it says so.
    template <class Handle> Part<Handle> part(Result<Handle *> found) const {
        return Part<Handle>(found.value_or(reinterpret_cast<Handle *>(const_cast<Rolling *>(this)->handle())));
    }
};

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

} // namespace midq

#endif
