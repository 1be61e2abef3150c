/* With -ffast-math, the processor takes subnormal numbers for zero. Values must still keep their bits and order. */
#include "../check.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <pmmintrin.h>
static void set_flushing(int is_on) {
    _MM_SET_FLUSH_ZERO_MODE(is_on ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
    _MM_SET_DENORMALS_ZERO_MODE(is_on ? _MM_DENORMALS_ZERO_ON : _MM_DENORMALS_ZERO_OFF);
}
#else
/* AArch64's FPCR.FZ. */
static void set_flushing(int is_on) { __asm__ volatile("msr fpcr, %0" ::"r"((uint64_t)is_on << 24)); }
#endif

enum { MOST = 30000, WIDEST = 323 };
static float values[MOST], data[MOST], sorted[MOST], scratch[2048];
static uint32_t seed = 1;

static int ascending(const void *left, const void *right) {
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Of every eight values, about `subnormals` are tiny, and the rest are zeros and ordinary numbers. */
static void fill(size_t len, uint32_t subnormals) {
    for (size_t i = 0; i < len; i++) {
        const float whole = (float)((int32_t)(next_random(&seed) % 2001) - 1000);
        values[i] = next_random(&seed) % 8 < subnormals ? whole * 0x1p-140f : i % 3 ? whole : 0;
    }
    memcpy(sorted, values, len * sizeof(float));
    qsort(sorted, len, sizeof(float), ascending);
}

static void check_order(size_t len) {
    for (size_t index = len / 8; index < len; index += len / 4 + 1) {
        float found, read;
        memcpy(data, values, len * sizeof(float));
        set_flushing(1);
        CHECK_OK(midq_f32_select_read_only(values, len, index, scratch, COUNT(scratch), &read));
        CHECK_OK(midq_f32_select(data, len, index, &found));
        CHECK_OK(midq_f32_sort(data, len));
        set_flushing(0);
        CHECK(found == sorted[index] && read == sorted[index]);
        for (size_t i = 0; i < len; i++) CHECK(data[i] == sorted[i]);
    }
}

static void check_window(size_t width, size_t len) {
    static MIDQ_STORAGE(storage, MIDQ_F32_WINDOW_BYTES(WIDEST));
    midq_f32_window *window;
    size_t gaps;
    CHECK_OK(midq_f32_window_init(storage, sizeof storage, width, &window));
    memcpy(data, values, len * sizeof(float));
    set_flushing(1);
    CHECK_OK(midq_f32_window_filter_in_place(window, data, len, (midq_ratio){1, 2}, MIDQ_METHOD_LEFT, &gaps));
    set_flushing(0);
    CHECK_OK(midq_f32_window_attach(storage, sizeof storage, &window));
    for (size_t end = width; end <= len; end++) {
        memcpy(sorted, values + end - width, width * sizeof(float));
        qsort(sorted, width, sizeof(float), ascending);
        CHECK(data[end - 1] == sorted[width / 2]);
    }
}

static void check_summary(size_t len) {
    static MIDQ_STORAGE(storage, 2560);
    midq_f32_summary *summary;
    midq_f32_estimate median;
    CHECK_OK(midq_f32_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary));
    set_flushing(1);
    CHECK_OK(midq_f32_summary_extend(summary, values, len));
    CHECK_OK(midq_f32_summary_quantile(summary, 0.5, &median));
    set_flushing(0);
    const float truth = sorted[(len - 1) / 2];
    CHECK(median.lower <= truth && truth <= median.upper);
    CHECK(median.lower <= median.value && median.value <= median.upper);
}

int main(void) {
    for (uint32_t subnormals = 2; subnormals <= 8; subnormals += 3) {
        for (size_t len = 5; len <= MOST; len = 3 * len + 1) {
            fill(len, subnormals);
            check_order(len);
            check_summary(len);
        }
        fill(600, subnormals);
        for (size_t width = 3; width <= WIDEST; width = 3 * width + 2) check_window(width, 600);
    }
    return 0;
}
