/* Sort, select and quantiles of every element type against qsort, on each processor's own kernel. */
#include "check.h"

enum { MOST = 400, SHAPES = 5 };
static const size_t LENGTHS[] = {1, 2, 5, 12, 13, 21, 64, 97, 130, 161, MOST};

static union {
    int16_t i16[MOST];
    uint16_t u16[MOST];
    int32_t i32[MOST];
    uint32_t u32[MOST];
    int64_t i64[MOST];
    uint64_t u64[MOST];
    float f32[MOST];
    double f64[MOST];
} work, sorted;

static uint32_t state;

/* Wide, bell-shaped, heavily tied, descending and heavy-tailed values of both signs. */
static int64_t next_value(int shape, size_t at) {
    uint32_t a = next_random(&state), b = next_random(&state);
    switch (shape) {
    case 0: return (int64_t)((uint64_t)a << 32 | b);
    case 1: return (int64_t)(a % 1024 + b % 1024) - 1024;
    case 2: return (int64_t)(a % 5) - 2;
    case 3: return 100 - (int64_t)at;
    default: return 30000 / (int32_t)(1 + a % 1000) + (int32_t)(b % 8);
    }
}

/* Folds a result's bits into a digest, which every board must arrive at. */
static uint32_t fold(uint32_t digest, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (digest * 31 + (uint32_t)(bits >> 32)) * 31 + (uint32_t)bits;
}

#define DEFINE_CHECK(type, T)                                                                          \
    static int compare_##type(const void *a, const void *b) {                                          \
        return (*(const T *)a > *(const T *)b) - (*(const T *)a < *(const T *)b);                      \
    }                                                                                                  \
    static T *fill_##type(T *data, size_t len, int shape) {                                            \
        state = (uint32_t)(len * 7919 + 1);                                                            \
        for (size_t at = 0; at < len; at++) data[at] = (T)next_value(shape, at);                       \
        return data;                                                                                   \
    }                                                                                                  \
    static uint32_t check_##type(size_t len, int shape, uint32_t digest) {                             \
        T *data = work.type, *expected = fill_##type(sorted.type, len, shape);                         \
        T found[3], scratch[MIDQ_MIN_SCRATCH];                                                         \
        size_t indices[] = {len - 1, len / 2, len / 5};                                                \
        qsort(expected, len, sizeof(T), compare_##type);                                               \
        CHECK_OK(midq_##type##_select_many(fill_##type(data, len, shape), len, indices, 3, found));    \
        for (size_t k = 0; k < 3; k++) {                                                               \
            size_t index = indices[k];                                                                 \
            CHECK(found[k] == expected[index]);                                                        \
            fill_##type(data, len, shape);                                                             \
            CHECK_OK(midq_##type##_select_read_only(data, len, index, scratch, COUNT(scratch), found)); \
            CHECK(found[0] == expected[index]);                                                        \
            CHECK_OK(midq_##type##_select(data, len, index, found));                                   \
            CHECK(found[0] == expected[index]);                                                        \
        }                                                                                              \
        midq_##type##_distribution sample;                                                             \
        CHECK_OK(midq_##type##_distribution_from_sorted(expected, len, &sample));                      \
        for (midq_method method = MIDQ_METHOD_HF1; method <= MIDQ_METHOD_LINEAR; method++) {           \
            double p = (next_random(&state) >> 8) * 0x1p-24, in_place, read_only, presorted;           \
            CHECK_OK(midq_##type##_quantile_read_only(data, len, p, method, scratch, COUNT(scratch),   \
                                                      &read_only));                                    \
            CHECK_OK(midq_##type##_quantile(data, len, p, method, &in_place));                         \
            CHECK_OK(midq_##type##_distribution_quantile(&sample, p, method, &presorted));             \
            CHECK(in_place == presorted && read_only == presorted);                                    \
            digest = fold(digest, in_place);                                                           \
        }                                                                                              \
        CHECK(midq_##type##_sort(data, len) == MIDQ_OK && !memcmp(data, expected, len * sizeof(T)));   \
        CHECK_OK(midq_##type##_sort(fill_##type(data, len, shape), len));                              \
        CHECK(!memcmp(data, expected, len * sizeof(T)));                                               \
        return digest;                                                                                 \
    }

DEFINE_CHECK(i16, int16_t)
DEFINE_CHECK(u16, uint16_t)
DEFINE_CHECK(i32, int32_t)
DEFINE_CHECK(u32, uint32_t)
DEFINE_CHECK(i64, int64_t)
DEFINE_CHECK(u64, uint64_t)
DEFINE_CHECK(f32, float)
DEFINE_CHECK(f64, double)

int main(void) {
    uint32_t (*const checks[])(size_t, int, uint32_t) = {check_i16, check_u16, check_i32, check_u32,
                                                         check_i64, check_u64, check_f32, check_f64};
    for (size_t type = 0; type < COUNT(checks); type++) {
        uint32_t digest = 0;
        for (size_t length = 0; length < COUNT(LENGTHS); length++) {
            for (int shape = 0; shape < SHAPES; shape++) digest = checks[type](LENGTHS[length], shape, digest);
        }
        show("digest", digest);
    }
    return 0;
}
