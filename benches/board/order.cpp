// Sorting and exact quantiles on a microcontroller: instructions an element, and bytes of stack.
#include <algorithm>
#include <limits>
#include <type_traits>

#include "bench.h"
#ifdef WITH_CMSIS
#include <dsp/support_functions.h>
#endif

namespace {

template <class T> struct Calls;
#define CALLS(NAME, T)                                                   \
    extern "C" void rust_##NAME##_sort(T *data, size_t len);             \
    extern "C" void rust_##NAME##_select(T *data, size_t len, size_t);   \
    template <> struct Calls<T> {                                        \
        static constexpr auto name = #NAME;                              \
        static constexpr auto sort = midq_##NAME##_sort;                 \
        static constexpr auto select = midq_##NAME##_select;             \
        static constexpr auto read_only = midq_##NAME##_select_read_only; \
        static constexpr auto median = midq_##NAME##_median;             \
        static constexpr auto quantile = midq_##NAME##_quantile;         \
        static constexpr auto quantiles = midq_##NAME##_quantiles;       \
        static constexpr auto quartiles = midq_##NAME##_quartiles;       \
        static constexpr auto rust_sort = rust_##NAME##_sort;            \
        static constexpr auto rust_select = rust_##NAME##_select;        \
    };
CALLS(f32, float)
CALLS(f64, double)
CALLS(i16, int16_t)
CALLS(u16, uint16_t)
CALLS(i32, int32_t)
CALLS(u32, uint32_t)
CALLS(i64, int64_t)
CALLS(u64, uint64_t)

enum Shape { RANDOM, OFFSET, WALK, FEW_DISTINCT, HEAVY_TAIL, SORTED, REVERSED, CONSTANT, ORGAN_PIPE, SAWTOOTH };
const char *const SHAPES[] = {"random", "far from zero", "random walk", "few distinct", "heavy tail",
                              "sorted", "reversed",      "constant",    "organ pipe",   "sawtooth"};

// The smallest board has 16 KB of RAM.
constexpr size_t USUAL_LEN = 1024, DATA_BYTES = 8192;
MIDQ_STORAGE(data_bytes, DATA_BYTES);
const double FIVE_LEVELS[] = {0.05, 0.25, 0.5, 0.75, 0.95};
double many_levels[19], reals[COUNT(many_levels)];
midq_i16_fixed fixed;
midq_quartiles quartiles;
template <class T> T element;

// Bell-shaped: 12-bit readings for the 16-bit types, and 24 or 44 bits, with few ties, for the others.
template <class T> T noise(uint32_t *state) {
    if constexpr (std::is_same_v<T, float>) return next_float(state);
    int64_t value = next_reading(state);
    if (sizeof(T) == 2) return (T)value;
    if (std::is_signed_v<T>) value -= 2046;
    constexpr int FINE_BITS = sizeof(T) == 4 ? 12 : 32;
    return (T)(value * (1ll << FINE_BITS) + (next_random(state) >> (32 - FINE_BITS)));
}

template <class T> void fill(void *bytes, size_t len, Shape shape, uint32_t *state) {
    const int start = std::is_signed_v<T> ? 0 : 10000;
    const T offset = (T)(sizeof(T) == 2 ? 20000 : std::is_same_v<T, float> ? 20 : 1ll << (sizeof(T) == 4 ? 30 : 50));
    int position = start;
    auto value = [&](int at) {
        switch (shape) {
        case RANDOM: return noise<T>(state);
        case OFFSET: return (T)(noise<T>(state) + offset);
        case WALK: return (T)(position += (int)(next_random(state) >> 27) - (int)(next_random(state) >> 27));
        case FEW_DISTINCT: return (T)(next_random(state) >> 29);
        case HEAVY_TAIL: return (T)(30000 / (int)(1 + next_random(state) % 1000) + (int)(next_random(state) % 32));
        case SORTED: return (T)(start + at - 500);
        case REVERSED: return (T)(start + 500 - at);
        case CONSTANT: return (T)2048;
        case ORGAN_PIPE: return (T)std::min(at, (int)len - at);
        default: return (T)(at % 100);
        }
    };
    for (size_t at = 0; at < len; at++) static_cast<T *>(bytes)[at] = value((int)at);
}

// One kind of work on one kind of input.
struct Contest {
    const char *work, *type;
    size_t width, len;
    Shape shape;
    void (*fill)(void *bytes, size_t len, Shape shape, uint32_t *state);
    // A selection's cost varies by a fifth from one random array to the next.
    size_t rounds;

    // Called through a pointer, a peer cannot be tailored to one length, as a library cannot.
    // As many arrays as fit are timed together, since the counter is only good to 64 instructions.
    __attribute__((noipa)) void enter(const char *contender, void (*run)(void *data, size_t len)) const {
#ifdef ONLY_OURS
        if (strncmp(contender, "midq", 4) != 0) return;
#endif
        size_t arrays = std::max<size_t>(USUAL_LEN / len, 1), bytes = len * width;
        size_t turns = shape >= SORTED ? 1 : arrays >= 16 ? std::min<size_t>(rounds, 8) : rounds;
        char *first = reinterpret_cast<char *>(data_bytes), *end = first + arrays * bytes;
        uint32_t state = BENCH_SEED, stack = 0;
        uint64_t total = 0;
        for (size_t turn = 0; turn < turns; turn++) {
            fill(first, arrays * len, shape, &state);
            board_stack_paint();
            uint64_t start = board_instructions();
            for (char *data = first; data != end; data += bytes) run(data, len);
            total += board_instructions() - start;
            stack = std::max(stack, board_stack_used());
        }
        report(label("instructions an element"), contender, total, turns * arrays * len);
        if (len == USUAL_LEN && shape == RANDOM && width == 4 && *type == 'f') report(label("bytes of stack"), contender, stack, 1);
    }

    const char *label(const char *unit) const {
        static char text[96];
        snprintf(text, sizeof text, "%s %s, n = %u, %s (%s)", work, type, (unsigned)len, SHAPES[shape], unit);
        return text;
    }
};

#define ENTER(contender, ...)                             \
    contest.enter(contender, [](void *bytes, size_t len) { \
        T *data = static_cast<T *>(bytes);                \
        __VA_ARGS__;                                      \
    })

// These two get the most lengths, calls and rounds.
template <class T> constexpr bool IS_HEADLINE = std::is_same_v<T, float> || std::is_same_v<T, int16_t>;

template <class T> Contest contest_of(const char *work, size_t len, Shape shape, size_t rounds) {
    return {work, Calls<T>::name, sizeof(T), len, shape, fill<T>, IS_HEADLINE<T> && shape == RANDOM ? 4 * rounds : rounds};
}

template <class T> int compare(const void *a, const void *b) {
    return (*(const T *)a > *(const T *)b) - (*(const T *)a < *(const T *)b);
}

void enter_cmsis_sorts([[maybe_unused]] const Contest &contest) {
#ifdef WITH_CMSIS
    using T = float;
    const struct {
        const char *name;
        arm_sort_alg algorithm;
        bool applies;
    } sorts[] = {{"CMSIS-DSP quick", ARM_SORT_QUICK, true},
                 {"CMSIS-DSP heap", ARM_SORT_HEAP, true},
                 {"CMSIS-DSP insertion", ARM_SORT_INSERTION, contest.len <= 64},
                 {"CMSIS-DSP bitonic", ARM_SORT_BITONIC, (contest.len & (contest.len - 1)) == 0}};
    static arm_sort_instance_f32 sorter;
    for (const auto &sort : sorts) {
        arm_sort_init_f32(&sorter, sort.algorithm, ARM_SORT_ASCENDING);
        if (sort.applies) ENTER(sort.name, arm_sort_f32(&sorter, data, data, len));
    }
    static arm_merge_sort_instance_f32 merger;
    arm_merge_sort_init_f32(&merger, ARM_SORT_ASCENDING, reinterpret_cast<T *>(data_bytes) + USUAL_LEN);
    ENTER("CMSIS-DSP merge", arm_merge_sort_f32(&merger, data, data, len));
#endif
}

template <class T> void sorts(size_t len, Shape shape) {
    Contest contest = contest_of<T>("sort", len, shape, 4);
    ENTER("midq C, sort", Calls<T>::sort(data, len));
    if constexpr (std::is_same_v<T, int16_t>) {
        if (shape == RANDOM && len == USUAL_LEN) ENTER("midq C, sort_with_scratch", midq_i16_sort_with_scratch(data, len, data + len, MIDQ_SORT_SCRATCH_LEN(len)));
    }
    ENTER("Rust", Calls<T>::rust_sort(data, len));
    ENTER("std::sort", std::sort(data, data + len));
    if constexpr (std::is_same_v<T, float>) {
        if (shape != RANDOM || len > USUAL_LEN) return;
        contest.rounds = 1;
        ENTER("qsort", qsort(data, len, sizeof(T), compare<T>));
        enter_cmsis_sorts(contest);
    }
}

// The peers find one order statistic, where a median of even length needs two and their mean.
template <class T> void medians(size_t len, Shape shape) {
    Contest contest = contest_of<T>("median", len, shape, 24);
    ENTER("midq C, select", Calls<T>::select(data, len, len / 2, &element<T>));
    if (shape == RANDOM) ENTER("midq C, quantile", Calls<T>::quantile(data, len, 0.5, MIDQ_METHOD_LINEAR, reals));
    if constexpr (IS_HEADLINE<T>) {
        if (shape == RANDOM) ENTER("midq C, median", Calls<T>::median(data, len, reals));
        if (shape == RANDOM && len == USUAL_LEN) ENTER("midq C, select_read_only", Calls<T>::read_only(data, len, len / 2, data + len, 400, &element<T>));
    }
    if constexpr (std::is_same_v<T, int16_t>) {
        if (shape == RANDOM) ENTER("midq C, quantile_fixed", midq_i16_quantile_fixed(data, len, {1, 2}, MIDQ_METHOD_LINEAR, &fixed));
    }
    ENTER("Rust", Calls<T>::rust_select(data, len, len / 2));
    ENTER("nth_element", std::nth_element(data, data + len / 2, data + len));
}

// The linear quantile, once the order statistic at `index` is in its place.
template <class T> double linear(const T *data, size_t len, size_t index, double rank) {
    double lower = (double)data[index];
    return lower + (rank - index) * ((double)*std::min_element(data + index + 1, data + len) - lower);
}

template <class T> void upper_deciles(size_t len) {
    Contest contest = contest_of<T>("p90", len, RANDOM, 16);
    ENTER("midq C, quantile", Calls<T>::quantile(data, len, 0.9, MIDQ_METHOD_LINEAR, reals));
    ENTER("Rust", double rank = 0.9 * (len - 1); Calls<T>::rust_select(data, len, (size_t)rank);
          reals[0] = linear(data, len, (size_t)rank, rank));
    ENTER("nth_element", double rank = 0.9 * (len - 1); std::nth_element(data, data + (size_t)rank, data + len);
          reals[0] = linear(data, len, (size_t)rank, rank));
}

// Selects at the middle level and then on each side, one order statistic a level.
template <class T, class Select> void nest(T *data, size_t len, size_t start, size_t end, const double *levels, size_t count, Select select) {
    if (count == 0) return;
    size_t middle = count / 2, index = (size_t)(levels[middle] * len);
    select(data + start, end - start, index - start);
    nest(data, len, start, index, levels, middle, select);
    nest(data, len, index + 1, end, levels + middle + 1, count - middle - 1, select);
}

template <class T> void several_quantiles(const char *work, size_t len, const double *given, size_t given_count) {
    static const double *levels;
    static size_t count;
    levels = given, count = given_count;
    Contest contest = contest_of<T>(work, len, RANDOM, 4);
    ENTER("midq C, quantiles", Calls<T>::quantiles(data, len, levels, count, MIDQ_METHOD_LINEAR, reals));
    ENTER("Rust", nest(data, len, 0, len, levels, count, Calls<T>::rust_select));
    ENTER("nth_element", nest(data, len, 0, len, levels, count, [](T *part, size_t n, size_t index) { std::nth_element(part, part + index, part + n); }));
}

// Twice the mid-rank of a value, in data that is sorted.
template <class T> size_t knot(const T *data, size_t len, T value) {
    auto [start, end] = std::equal_range(data, data + len, value);
    return (size_t)((start - data) + (end - data));
}

// Five mid-quantiles, the fences and three scores.
template <class T> void summarise(const T *sorted, size_t len) {
    for (size_t level = 0; level < COUNT(FIVE_LEVELS); level++) {
        double rank = 2 * FIVE_LEVELS[level] * len;
        T value = sorted[(size_t)rank / 2];
        auto [start, end] = std::equal_range(sorted, sorted + len, value);
        double own = (double)((start - sorted) + (end - sorted));
        const T *other = rank < own ? start - (start != sorted) : end - (end == sorted + len);
        double step = (double)*other - (double)value;
        reals[level] = (double)value + (step == 0 ? 0 : step * (rank - own) / (knot(sorted, len, *other) - own));
    }
    double middle = (reals[1] + reals[3]) / 2, scale = 2 * (reals[3] - reals[1]);
    quartiles.lower_fence = middle - scale;
    quartiles.upper_fence = middle + scale;
    for (size_t level : {0, 2, 4}) reals[level] = (reals[level] - middle) / scale;
}

// The mid-median from the middle order statistic: one pass for its ties and its neighbours'.
template <class T> double mid_median(const T *data, size_t len) {
    T value = data[len / 2], beside[2] = {std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()};
    size_t ties[2] = {0, 0}, beyond[2] = {0, 0};
    auto meet = [&](int side, T other, bool is_nearer) {
        if (is_nearer) beside[side] = other, ties[side] = 0;
        ties[side]++;
    };
    for (const T *at = data; at != data + len; at++) {
        if (*at < value) {
            beyond[0]++;
            if (*at >= beside[0]) meet(0, *at, *at > beside[0]);
        } else if (*at > value) {
            beyond[1]++;
            if (*at <= beside[1]) meet(1, *at, *at < beside[1]);
        }
    }
    int side = beyond[1] > beyond[0];
    double share = (double)(beyond[side] - beyond[!side]) / (len - beyond[0] - beyond[1] + ties[side]);
    return (double)value + share * ((double)beside[side] - (double)value);
}

template <class T> void mid_quantiles(size_t len) {
    Contest contest = contest_of<T>("mid-median", len, RANDOM, 16);
    ENTER("midq C, quantile", Calls<T>::quantile(data, len, 0.5, MIDQ_METHOD_MID, reals));
    ENTER("Rust", Calls<T>::rust_select(data, len, len / 2); reals[0] = mid_median(data, len));
    ENTER("nth_element", std::nth_element(data, data + len / 2, data + len); reals[0] = mid_median(data, len));
    contest = contest_of<T>("quartile summary", len, RANDOM, 4);
    ENTER("midq C, quartiles", Calls<T>::quartiles(data, len, &quartiles));
    ENTER("Rust", Calls<T>::rust_sort(data, len); summarise(data, len));
    ENTER("std::sort", std::sort(data, data + len); summarise(data, len));
}

template <class T> void compete() {
    for (size_t len : {5, 9, 16, 32, 64, 256, 2048, 4096}) {
        bool is_longest = len * sizeof(T) == DATA_BYTES;
        if (!is_longest && (len > USUAL_LEN || (!IS_HEADLINE<T> && len != 5 && len != 64))) continue;
        sorts<T>(len, RANDOM);
        medians<T>(len, RANDOM);
    }
    for (size_t shape = 0; shape < COUNT(SHAPES); shape++) {
        // An unsigned type runs nearly the same code as its signed twin.
        if (std::is_unsigned_v<T> && shape != RANDOM) continue;
        sorts<T>(USUAL_LEN, (Shape)shape);
        medians<T>(USUAL_LEN, (Shape)shape);
    }
    several_quantiles<T>("five quantiles", USUAL_LEN, FIVE_LEVELS, COUNT(FIVE_LEVELS));
    if constexpr (IS_HEADLINE<T>) {
        several_quantiles<T>("five quantiles", 64, FIVE_LEVELS, COUNT(FIVE_LEVELS));
        several_quantiles<T>("19 quantiles", USUAL_LEN, many_levels, COUNT(many_levels));
        for (size_t len : {size_t{16}, size_t{64}, USUAL_LEN}) upper_deciles<T>(len);
        for (size_t len : {size_t{64}, USUAL_LEN}) mid_quantiles<T>(len);
    }
}

} // namespace

int main() {
    for (size_t level = 0; level < COUNT(many_levels); level++) many_levels[level] = (level + 1) / 20.0;
    for (auto run : {compete<float>, compete<int16_t>, compete<uint16_t>, compete<int32_t>, compete<uint32_t>, compete<double>, compete<int64_t>, compete<uint64_t>}) run();
}
