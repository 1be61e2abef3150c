// midq.hpp beside the C API that it wraps and the C++ library, on the host and on the boards.
#include <midq.hpp>

#include <algorithm>

#include "../board/bench.h"

#ifdef MIDQ_HOSTED
#include <chrono>
static uint64_t now() { return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1); }
static const char UNIT[] = "ns";
constexpr size_t ELEMENTS = 1 << 20;
#else
static uint64_t now() { return board_instructions(); }
static const char UNIT[] = "instructions";
constexpr size_t ELEMENTS = 2048;
#endif

static float values[ELEMENTS];
static volatile float sink;

// Times `work` on each of many fresh arrays of `len` values.
template <class Work> static void measure(const char *job, size_t len, const char *contender, Work work) {
    uint32_t state = BENCH_SEED;
    for (float &value : values) value = next_float(&state);
    const size_t arrays = ELEMENTS / len;
    const uint64_t start = now();
    for (size_t array = 0; array < arrays; array++) work(values + array * len, len);
    const uint64_t total = now() - start;
    char name[80];
    snprintf(name, sizeof name, "%s from C++, f32, n = %u (%s an array)", job, unsigned(len), UNIT);
    report(name, contender, total, arrays);
}

int main() {
    for (size_t len : {5, 64, 1024}) {
        measure("sort", len, "midq C++", [](float *data, size_t len) { CHECK(midq::sort(midq::Span(data, len)).ok()); });
        measure("sort", len, "midq C", [](float *data, size_t len) { CHECK_OK(midq_f32_sort(data, len)); });
        measure("sort", len, "std::sort", [](float *data, size_t len) { std::sort(data, data + len); });
        measure("select", len, "midq C++", [](float *data, size_t len) { sink = *midq::select(midq::Span(data, len), len / 2); });
        measure("select", len, "midq C", [](float *data, size_t len) {
            float middle;
            CHECK_OK(midq_f32_select(data, len, len / 2, &middle));
            sink = middle;
        });
        measure("select", len, "std::nth_element", [](float *data, size_t len) {
            std::nth_element(data, data + len / 2, data + len);
            sink = data[len / 2];
        });
    }
    return 0;
}
