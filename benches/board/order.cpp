// Sort and median on a microcontroller: instructions per element, and bytes of stack.
#include <algorithm>
#include <type_traits>

#include "bench.h"
#ifdef WITH_CMSIS
#include <dsp/support_functions.h>
#endif

extern "C" {
void rust_f32_sort(float *data, size_t len);
void rust_i16_sort(int16_t *data, size_t len);
void rust_f32_select(float *data, size_t len, size_t index);
void rust_i16_select(int16_t *data, size_t len, size_t index);
}

namespace {

constexpr size_t MOST = 1024, ROUNDS = 8;
const char *const SHAPES[] = {"",            ", sorted",     ", reversed", ", constant",
                              ", few distinct", ", organ pipe", ", sawtooth", ", heavy tail"};

MIDQ_STORAGE(data_bytes, MOST * 4);
MIDQ_STORAGE(scratch_bytes, MOST * 4);
double real_answer;
midq_i16_fixed fixed_answer;

template <class T> T shaped(size_t shape, size_t index, uint32_t *state) {
    int at = (int)index;
    switch (shape) {
    case 0: return std::is_same_v<T, float> ? (T)next_float(state) : (T)next_reading(state);
    case 1: return (T)(at - 500);
    case 2: return (T)(500 - at);
    case 3: return 2048;
    case 4: return (T)(next_random(state) >> 29);
    case 5: return (T)std::min(at, 1024 - at);
    case 6: return (T)(at % 100);
    default: return (T)(30000 / (int)(1 + next_random(state) % 1000) + (int)(next_random(state) % 32));
    }
}

// One kind of work on one kind of input.
template <class T> struct Contest {
    const char *work;
    size_t len, shape;

    // Times as many arrays together as fit, since the counter is only good to 64 instructions.
    template <class Work> void enter(const char *contender, Work run) const {
        T *data = reinterpret_cast<T *>(data_bytes);
        size_t arrays = MOST / len;
        uint32_t state = BENCH_SEED, stack = 0;
        uint64_t total = 0;
        for (size_t round = 0; round < ROUNDS; round++) {
            for (size_t index = 0; index < arrays * len; index++) data[index] = shaped<T>(shape, index, &state);
            board_stack_paint();
            uint64_t start = board_instructions();
            for (size_t array = 0; array < arrays; array++) call(run, data + array * len, len);
            total += board_instructions() - start;
            stack = std::max(stack, board_stack_used());
        }
        char label[64];
        const char *type = std::is_same_v<T, float> ? "f32" : "i16";
        snprintf(label, sizeof label, "%s %u %s%s", work, (unsigned)len, type, SHAPES[shape]);
        report(label, contender, total, ROUNDS * arrays * len);
        if (len == MOST && shape == 0) report(strcat(label, ": stack bytes"), contender, stack, 1);
    }

    // Keeps the compiler from tailoring a peer to one length, which it cannot do for a library.
    template <class Work> __attribute__((noipa)) static void call(Work run, T *data, size_t len) { run(data, len); }
};

template <class T> int compare(const void *a, const void *b) {
    return (*(const T *)a > *(const T *)b) - (*(const T *)a < *(const T *)b);
}

template <class T> void enter_standard_sorts(const Contest<T> &contest) {
    contest.enter("std::sort", [](T *data, size_t len) { std::sort(data, data + len); });
    if (contest.shape == 0) contest.enter("qsort", [](T *data, size_t len) { qsort(data, len, sizeof(T), compare<T>); });
}

void enter_cmsis_sorts([[maybe_unused]] const Contest<float> &contest) {
#ifdef WITH_CMSIS
    const struct {
        const char *name;
        arm_sort_alg algorithm;
        bool applies;
    } sorts[] = {{"CMSIS-DSP quick", ARM_SORT_QUICK, true},
                 {"CMSIS-DSP heap", ARM_SORT_HEAP, true},
                 {"CMSIS-DSP insertion", ARM_SORT_INSERTION, contest.len <= 64},
                 {"CMSIS-DSP bitonic", ARM_SORT_BITONIC, (contest.len & (contest.len - 1)) == 0}};
    for (const auto &sort : sorts) {
        arm_sort_instance_f32 sorter;
        arm_sort_init_f32(&sorter, sort.algorithm, ARM_SORT_ASCENDING);
        if (sort.applies) contest.enter(sort.name, [&](float *data, size_t len) { arm_sort_f32(&sorter, data, data, len); });
    }
    arm_merge_sort_instance_f32 merger;
    arm_merge_sort_init_f32(&merger, ARM_SORT_ASCENDING, reinterpret_cast<float *>(scratch_bytes));
    contest.enter("CMSIS-DSP merge", [&](float *data, size_t len) { arm_merge_sort_f32(&merger, data, data, len); });
#endif
}

template <class T> void enter_nth_element(const Contest<T> &contest) {
    contest.enter("nth_element", [](T *data, size_t len) { std::nth_element(data, data + len / 2, data + len); });
}

void compete_f32(size_t len, size_t shape) {
    Contest<float> sort{"sort", len, shape}, median{"median", len, shape};
    sort.enter("midq sort", midq_f32_sort);
    sort.enter("Rust", rust_f32_sort);
    enter_standard_sorts(sort);
    if (shape == 0) enter_cmsis_sorts(sort);
    median.enter("midq select", [](float *data, size_t len) { midq_f32_select(data, len, len / 2, reinterpret_cast<float *>(scratch_bytes)); });
    if (shape == 0) {
        median.enter("midq median", [](float *data, size_t len) { midq_f32_median(data, len, &real_answer); });
        median.enter("midq quantile", [](float *data, size_t len) { midq_f32_quantile(data, len, 0.5, MIDQ_METHOD_LINEAR, &real_answer); });
    }
    if (shape == 0 && len == MOST) {
        median.enter("midq select_read_only", [](float *data, size_t len) {
            float *scratch = reinterpret_cast<float *>(scratch_bytes);
            midq_f32_select_read_only(data, len, len / 2, scratch, 400, scratch + 400);
        });
    }
    median.enter("Rust", [](float *data, size_t len) { rust_f32_select(data, len, len / 2); });
    enter_nth_element(median);
}

void compete_i16(size_t len, size_t shape) {
    Contest<int16_t> sort{"sort", len, shape}, median{"median", len, shape};
    sort.enter("midq sort", midq_i16_sort);
    sort.enter("Rust", rust_i16_sort);
    enter_standard_sorts(sort);
    median.enter("midq select", [](int16_t *data, size_t len) { midq_i16_select(data, len, len / 2, &fixed_answer.whole); });
    if (shape == 0) {
        median.enter("midq quantile", [](int16_t *data, size_t len) { midq_i16_quantile(data, len, 0.5, MIDQ_METHOD_LINEAR, &real_answer); });
        median.enter("midq quantile_fixed", [](int16_t *data, size_t len) { midq_i16_quantile_fixed(data, len, {1, 2}, MIDQ_METHOD_LINEAR, &fixed_answer); });
    }
    median.enter("Rust", [](int16_t *data, size_t len) { rust_i16_select(data, len, len / 2); });
    enter_nth_element(median);
}

} // namespace

int main() {
    for (auto compete : {compete_f32, compete_i16}) {
        for (size_t len : {5, 9, 16, 32, 64, 256}) compete(len, 0);
        for (size_t shape = 0; shape < COUNT(SHAPES); shape++) compete(MOST, shape);
    }
}
