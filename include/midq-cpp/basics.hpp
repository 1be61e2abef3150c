// What the C++ layer shares: finding a type's C function, results, spans and storage. Include midq.hpp.
// SPDX-License-Identifier: MIT OR Apache-2.0
#ifndef MIDQ_CPP_BASICS_HPP
#define MIDQ_CPP_BASICS_HPP

#include "../midq.h"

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

} // namespace midq

#endif
