/* The paths that only a processor without vectors or doubles takes, against C's own arithmetic. */
#include <math.h>

#include "check.h"

enum { LEN = 700 };
static uint32_t state = 2463534242u;

/* Bits with long runs of zeros and ones, which reach the ends of every range. */
static uint64_t streaky(void) {
    uint64_t bits = next_random(&state) % 2 ? (uint64_t)next_random(&state) << 32 | next_random(&state) : 0;
    for (int run = 0; run < 3; run++) bits ^= UINT64_MAX >> next_random(&state) % 64;
    return bits;
}

/* Of two values whose gap is a double, the median is the lower plus half of it, and the linear
 * quantile at 1/4 the lower plus a quarter. */
#define DEFINE_PAIRS(type, T)                                                                     \
    static void check_pairs_##type(void) {                                                        \
        for (int round = 0; round < 1500; round++) {                                              \
            uint64_t bits[] = {streaky() >> (64 - 8 * sizeof(T)), 0};                             \
            bits[1] = bits[0] ^ streaky() >> (64 - 8 * sizeof(T)) >> round % 8;                   \
            bits[1] ^= (uint64_t)(round % 3 == 0) << (8 * sizeof(T) - 1);                         \
            T pair[2];                                                                            \
            for (int at = 0; at < 2; at++) memcpy(&pair[at], &bits[at], sizeof(T));               \
            double lower = fmin(pair[0], pair[1]), gap = fabs((double)pair[0] - (double)pair[1]); \
            if (!isfinite(gap) || (gap > 0 && gap < 0x1p-1000)) continue;                         \
            double median, quarter;                                                               \
            CHECK_OK(midq_##type##_median(pair, 2, &median));                                     \
            CHECK_OK(midq_##type##_quantile(pair, 2, 0.25, MIDQ_METHOD_LINEAR, &quarter));        \
            const double upper = fmax(pair[0], pair[1]);                                          \
            if (sizeof(T) == 8 && lower < 0 && upper >= 0) {                                      \
                /* The gap across zero would round, so each end is weighed. */                    \
                CHECK(median == (lower + upper) / 2 && quarter == 0.75 * lower + upper / 4);      \
                continue;                                                                         \
            }                                                                                     \
            CHECK(median == lower + gap / 2 && quarter == lower + gap / 4);                       \
        }                                                                                         \
    }

DEFINE_PAIRS(i16, int16_t)
DEFINE_PAIRS(u16, uint16_t)
DEFINE_PAIRS(i32, int32_t)
DEFINE_PAIRS(u32, uint32_t)
DEFINE_PAIRS(f32, float)
DEFINE_PAIRS(f64, double)

/* Parts of a subnormal gap are not exact, and every processor must round them as the host does. */
static void show_subnormals(void) {
    for (int units = 1; units <= 7; units += 2) {
        double pair[] = {0, units * 0x1p-1074}, answer;
        CHECK_OK(midq_f64_quantile(pair, 2, 0.75, MIDQ_METHOD_LINEAR, &answer));
        show("subnormal", answer);
    }
}

/* Each NaN that is next to an infinity or to a zero, at each place among values of both signs. */
static void check_nans(void) {
    const uint32_t nans[] = {0x7f800001, 0x7fffffff, 0xff800001, 0xffffffff};
    for (size_t kind = 0; kind < COUNT(nans); kind++) {
        for (size_t place = 0; place < 20; place++) {
            float data[20], found;
            double total = 0;
            for (size_t at = 0; at < COUNT(data); at++) data[at] = (float)(next_random(&state) % 9) - 4;
            memcpy(&data[place], &nans[kind], sizeof(float));
            for (size_t at = 0; at < COUNT(data); at++) total += isnan(data[at]) ? 1000 : data[at];
            CHECK(midq_f32_select(data, COUNT(data), place, &found) == MIDQ_ERROR_NAN);
            CHECK(midq_f32_sort(data, COUNT(data)) == MIDQ_ERROR_NAN);
            for (size_t at = 0; at < COUNT(data); at++) total -= isnan(data[at]) ? 1000 : data[at];
            CHECK(total == 0);
        }
    }
}

#define DEFINE_SCRATCH(type, T)                                                                         \
    static int compare_##type(const void *a, const void *b) { return *(const T *)a - *(const T *)b; }   \
    static void check_scratch_##type(size_t len, uint32_t mask) {                                       \
        T data[LEN], expected[LEN], scratch[MIDQ_SORT_SCRATCH_LEN(LEN)], found;                         \
        for (size_t at = 0; at < len; at++) data[at] = expected[at] = (T)(next_random(&state) & mask);  \
        qsort(expected, len, sizeof(T), compare_##type);                                                \
        for (size_t index = (len - 1) % 29; index < len; index += 29) {                                 \
            CHECK_OK(midq_##type##_select_read_only(data, len, index, scratch, 256, &found));           \
            CHECK(found == expected[index]);                                                            \
        }                                                                                               \
        CHECK_OK(midq_##type##_sort_with_scratch(data, len, scratch, MIDQ_SORT_SCRATCH_LEN(len)));      \
        CHECK(!memcmp(data, expected, len * sizeof(T)));                                                \
    }

DEFINE_SCRATCH(i16, int16_t)
DEFINE_SCRATCH(u16, uint16_t)

int main(void) {
    check_pairs_i16();
    check_pairs_u16();
    check_pairs_i32();
    check_pairs_u32();
    check_pairs_f32();
    check_pairs_f64();
    show_subnormals();
    check_nans();
    const uint32_t masks[] = {0xffff, 0x0fff, 0x8101, 0};
    for (size_t len = 255; len <= LEN; len += 89) {
        for (size_t mask = 0; mask < COUNT(masks); mask++) {
            check_scratch_i16(len, masks[mask]);
            check_scratch_u16(len, masks[mask]);
        }
    }
    return 0;
}
