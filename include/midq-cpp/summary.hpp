// Summaries, rolling summaries and frames. Include midq.hpp.
// SPDX-License-Identifier: MIT OR Apache-2.0
#ifndef MIDQ_CPP_SUMMARY_HPP
#define MIDQ_CPP_SUMMARY_HPP

#include "basics.hpp"

namespace midq {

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

} // namespace midq

#endif
