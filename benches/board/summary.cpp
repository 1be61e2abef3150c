// Instructions for the summary's calls, beside KLL and a fixed-bin histogram. The loop around a call
// is counted too.
#include <algorithm>
#include <type_traits>

#include "bench.h"
#ifdef WITH_KLL
#include "summary_kll.hpp"
#endif

namespace {

constexpr uint32_t HOUR = 3600, LONG_RUN = 400000;
constexpr size_t SMALL = 1024, LARGE = 2560, PAYLOAD = 51;

enum Order { RANDOM, FEW_DISTINCT, SORTED, REVERSED, ORGAN_PIPE, SAWTOOTH, WALK, INWARDS };
const char *const ORDERS[] = {"random",     "32 distinct", "sorted",      "reversed",
                              "organ pipe", "sawtooth",    "random walk", "alternating inwards"};

// What to summarise, and in how much.
struct Job {
    uint32_t count;
    size_t bytes = LARGE;
    Order order = RANDOM;
    midq_focus focus = MIDQ_FOCUS_EVEN;
    uint32_t seed = BENCH_SEED;
};

template <class T> struct Api;
#define API(T, name)                                                      \
    template <> struct Api<T> {                                           \
        using Summary = midq_##name##_summary;                            \
        using Estimate = midq_##name##_ratio_estimate;                    \
        static constexpr const char *NAME = #name;                        \
        static constexpr auto init = midq_##name##_summary_init;          \
        static constexpr auto push = midq_##name##_summary_push;          \
        static constexpr auto extend = midq_##name##_summary_extend;      \
        static constexpr auto merge = midq_##name##_summary_merge;        \
        static constexpr auto quantile = midq_##name##_summary_quantile_ratio; \
        static constexpr auto encode = midq_##name##_summary_encode;      \
        static constexpr auto decode = midq_##name##_summary_decode;      \
        static constexpr auto info = midq_##name##_summary_info;          \
    }
API(uint16_t, u16);
API(float, f32);
API(int64_t, i64);
API(double, f64);

template <class T> struct Source {
    Job job;
    int32_t time = 0, walk = 0;

    T next() {
        int32_t now = time++, end = (int32_t)job.count;
        switch (job.order) {
        case RANDOM: return std::is_integral_v<T> ? (T)next_reading(&job.seed) : (T)next_float(&job.seed);
        case FEW_DISTINCT: return (T)(next_random(&job.seed) >> 27);
        case SORTED: return (T)now;
        case REVERSED: return (T)(end - now);
        case ORGAN_PIPE: return (T)std::min(2 * now, 2 * (end - now) - 1);
        case SAWTOOTH: return (T)(now * 10 % (end + 1));
        case WALK: return (T)(walk += next_reading(&job.seed) - 2046);
        default: return (T)(now % 2 ? end - now / 2 : now / 2);
        }
    }
};

template <class Call> uint64_t cost(Call call) {
    uint64_t start = board_instructions();
    call();
    return board_instructions() - start;
}

// Gives all of a job's values to `take` in batches, and returns what that cost.
template <class T, class Take> uint64_t feed_batches(Job job, Take take) {
    constexpr size_t LEN = 100;
    Source<T> source{job};
    uint64_t total = 0;
    for (uint32_t done = 0; done < job.count; done += LEN) {
        T batch[LEN];
        for (T &value : batch) value = source.next();
        total += cost([&] { take(batch, LEN); });
    }
    return total;
}

template <class T, class Push> uint64_t feed(Job job, Push push) {
    return feed_batches<T>(job, [&](const T *batch, size_t len) { std::for_each(batch, batch + len, push); });
}

// The most that one value costs. Reading the counter is counted too.
template <class T, class Push> uint64_t worst(Job job, Push push) {
    Source<T> source{job};
    uint64_t most = 0;
    while (source.time < (int32_t)job.count) {
        T value = source.next();
        most = std::max(most, cost([&] { push(value); }));
    }
    return most;
}

template <class T> const char *describe(const char *call, Job job, const char *unit = "instructions") {
    static char work[160];
    snprintf(work, sizeof work, "summary %s, %s, n = %lu, %s, %u B%s (%s)", call, Api<T>::NAME,
             (unsigned long)job.count, ORDERS[job.order], (unsigned)job.bytes,
             job.focus == MIDQ_FOCUS_TAILS ? ", tails focus" : "", unit);
    return work;
}

template <class T> struct Ours {
    MIDQ_STORAGE(storage, LARGE);
    typename Api<T>::Summary *summary;

    explicit Ours(Job job) { CHECK_OK(Api<T>::init(storage, job.bytes, job.focus, &summary)); }

    uint64_t fill(Job job) {
        uint64_t total = feed<T>(job, [summary = summary](T value) { Api<T>::push(summary, value); });
        expect_count(job.count);
        return total;
    }

    void expect_count(uint64_t count) {
        midq_summary_info info;
        CHECK_OK(Api<T>::info(summary, &info));
        CHECK(info.count == count);
    }
};

#ifdef WITH_KLL
// Its values alone take about the job's bytes.
template <class T> struct Kll : datasketches::kll_sketch<T> {
    explicit Kll(Job job) : datasketches::kll_sketch<T>(std::min<size_t>(200, job.bytes / sizeof(T) / 3)) {
        datasketches::random_bit.seed(1);
    }

    uint64_t fill(Job job) {
        return feed<T>(job, [this](T value) { this->update(value); });
    }
};
#endif

// Each contender has a frame of its own, for the heap grows towards the stack.
template <class Call> __attribute__((noinline)) void apart(Call call) { call(); }

template <class T> void pushes(Job job) {
    const char *work = describe<T>("push", job, "instructions a value");
    apart([&] { report(work, "midq C", Ours<T>(job).fill(job), job.count); });
#ifdef WITH_KLL
    apart([&] { report(work, "KLL", Kll<T>(job).fill(job), job.count); });
#endif
}

template <class T> void bulk_and_histogram(Job job, T least, T range) {
    const char *work = describe<T>("extend, range known", job, "instructions a value");
    Ours<T> ours(job);
    auto extend = [&](const T *batch, size_t len) { CHECK_OK(Api<T>::extend(ours.summary, batch, len)); };
    report(work, "midq C", feed_batches<T>(job, extend), job.count);
    ours.expect_count(job.count);

    constexpr int BINS = 256;
    uint32_t bins[BINS] = {};
    auto count = [&](T value) {
        T offset = value - least;
        int bin = std::is_integral_v<T> ? (int)(offset / (range / BINS)) : (int)(offset * (BINS / range));
        bins[std::clamp(bin, 0, BINS - 1)]++;
    };
    report(work, "fixed-bin histogram", feed<T>(job, count), job.count);
    CHECK(bins[BINS / 2] > 0);
}

// The most for one push in four orders, after `head_start` values.
void worst_push(const char *work, midq_focus focus, uint64_t head_start) {
    uint64_t most = 0;
    for (Order order : {RANDOM, SORTED, WALK, INWARDS}) {
        Job job{10000, LARGE, order, focus};
        Ours<float> ours(job);
        Source<float> earlier{{1000, LARGE, order}};
        while (head_start > 0 && earlier.time < 1000) {
            CHECK_OK(midq_f32_summary_push_count(ours.summary, earlier.next(), head_start / 1000));
        }
        most = std::max(most, worst<float>(job, [&](float value) { midq_f32_summary_push(ours.summary, value); }));
        ours.expect_count(head_start / 1000 * 1000 + job.count);
    }
    report(work, "midq C", most, 1);
}

template <class T> void our_calls(Job job, Job other_job) {
    Ours<T> ours(job), other(job);
    ours.fill(job);
    typename Api<T>::Estimate estimate;
    uint8_t bytes[LARGE + 64];
    size_t len;
    auto once = [&](const char *call, auto work) {
        uint64_t taken = cost([&] { CHECK_OK(work()); });
        report(describe<T>(call, job), "midq C", taken, 1);
    };
    once("quantile", [&] { return Api<T>::quantile(ours.summary, {9, 10}, &estimate); });
    once("encode in 51 bytes", [&] { return Api<T>::encode(ours.summary, bytes, PAYLOAD, &len); });
    once("decode 51 bytes", [&] { return Api<T>::decode(other.summary, bytes, len); });
    once("encode without loss", [&] { return Api<T>::encode(ours.summary, bytes, sizeof bytes, &len); });
    once("decode", [&] { return Api<T>::decode(other.summary, bytes, len); });
    CHECK_OK(Api<T>::init(other.storage, job.bytes, job.focus, &other.summary));
    other.fill(other_job);
    once("merge", [&] { return Api<T>::merge(ours.summary, other.summary); });
}

#ifdef WITH_KLL
template <class T> void kll_calls(Job job, Job other_job) {
    Kll<T> sketch(job);
    sketch.fill(job);
    auto once = [&](const char *call, auto work) {
        uint64_t taken = cost(work);
        report(describe<T>(call, job), "KLL", taken, 1);
    };
    {
        typename Kll<T>::vector_bytes bytes;
        once("encode without loss", [&] { bytes = sketch.serialize(); });
        once("decode", [&] { CHECK(Kll<T>::deserialize(bytes.data(), bytes.size()).get_n() == job.count); });
    }
    Kll<T> other(job);
    other.fill(other_job);
    once("merge", [&] { sketch.merge(other); });
}
#endif

template <class T> void calls(Job job) {
    Job other_job = job;
    other_job.seed = 3 * job.seed | 1;
    apart([&] { our_calls<T>(job, other_job); });
#ifdef WITH_KLL
    // The Cortex-M0 lacks the heap for two larger sketches, and for a query of even this one.
    if (job.bytes == SMALL) apart([&] { kll_calls<T>(job, other_job); });
#endif
}

}  // namespace

int main() {
    pushes<uint16_t>({HOUR, SMALL});
    pushes<uint16_t>({HOUR, SMALL, FEW_DISTINCT});
    pushes<uint16_t>({HOUR, SMALL, SORTED});
    pushes<float>({HOUR, SMALL, WALK});
    for (uint32_t count : {10000ul, 100000ul, LONG_RUN}) pushes<float>({count});
    for (Order order : {FEW_DISTINCT, SORTED, REVERSED, ORGAN_PIPE, SAWTOOTH, WALK, INWARDS}) {
        pushes<float>({100000, LARGE, order});
    }
    pushes<float>({100000, LARGE, RANDOM, MIDQ_FOCUS_TAILS});
    pushes<uint16_t>({100000});
    pushes<int64_t>({100000});
    pushes<double>({100000});
    apart([] { bulk_and_histogram<uint16_t>({HOUR, SMALL}, 0, 4096); });
    apart([] { bulk_and_histogram<float>({100000}, -8, 16); });

    apart([] {
        Ours<uint16_t> ours({HOUR, SMALL});
        auto push = [&](uint16_t value) { midq_u16_summary_push(ours.summary, value); };
        report(describe<uint16_t>("worst push", {HOUR, SMALL}), "midq C", worst<uint16_t>({HOUR, SMALL}, push), 1);
    });
    const char *work = "summary push, f32, worst call (instructions)";
    apart([&] { worst_push(work, MIDQ_FOCUS_EVEN, 0); });
#ifdef WITH_KLL
    apart([&] {
        Kll<float> sketch({10000});
        report(work, "KLL", worst<float>({10000}, [&](float value) { sketch.update(value); }), 1);
    });
#endif
    apart([] { worst_push("summary push, f32, worst call, tails focus (instructions)", MIDQ_FOCUS_TAILS, 0); });
    apart([] { worst_push("summary push, f32, worst call as counters widen (instructions)", MIDQ_FOCUS_EVEN, 4000000); });

    calls<uint16_t>({HOUR, SMALL});
    calls<float>({100000});
    calls<float>({20000, LARGE, RANDOM, MIDQ_FOCUS_TAILS});
}
