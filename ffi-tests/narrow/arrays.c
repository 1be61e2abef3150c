/* Sorting, selection and fixed-point statistics, against counting. */
#include "../check.h"

enum { LONGEST = 500 };
static const size_t LENGTHS[] = {1, 2, 7, 33, 130, LONGEST};
static uint32_t seed = 1;

/* Each type's values are below `spread` before they are stretched, so a small one gives ties. */
#define TEST_ORDER(T, type, stretch)                                                                                   \
    static void order_##T(size_t len, uint32_t spread) {                                                               \
        type original[LONGEST], data[LONGEST], scratch[MIDQ_MIN_SCRATCH], selected, read;                              \
        for (size_t i = 0; i < len; i++) original[i] = (type)((type)(next_random(&seed) % spread) stretch);            \
        const size_t index = (size_t)(next_random(&seed) % len);                                                       \
        memcpy(data, original, len * sizeof(type));                                                                    \
        CHECK_OK(midq_##T##_select(data, len, index, &selected));                                                      \
        CHECK_OK(midq_##T##_select_read_only(original, len, index, scratch, COUNT(scratch), &read));                   \
        memcpy(data, original, len * sizeof(type));                                                                    \
        CHECK_OK(midq_##T##_sort(data, len));                                                                          \
        CHECK(selected == data[index] && read == selected);                                                            \
        for (size_t i = 0; i < len; i++) {                                                                             \
            size_t below = 0, through = 0;                                                                             \
            for (size_t j = 0; j < len; j++) below += original[j] < data[i], through += original[j] <= data[i];        \
            CHECK(below <= i && i < through);                                                                          \
        }                                                                                                              \
    }
TEST_ORDER(u16, uint16_t, +0)
TEST_ORDER(i32, int32_t, *1000 - 30000000)
TEST_ORDER(f32, float, -3)
TEST_ORDER(u64, uint64_t, << 45)

static void print_fixed(const char *name, midq_u16_fixed value) {
    printf("%s %u %08lx\n", name, (unsigned)value.whole, (unsigned long)value.fraction);
}

static void fixed_point(void) {
    uint16_t data[] = {512, 513, 512, 512, 900, 513, 512, 512, 513, 512};
    const midq_ratio half = {1, 2}, awkward = {3000000000u, 4000000007u};
    midq_u16_fixed answer;
    /* The mid-median of six 512s, three 513s and a 900 is 512 + 4/9. */
    CHECK_OK(midq_u16_quantile_fixed(data, COUNT(data), half, MIDQ_METHOD_MID, &answer));
    CHECK(answer.whole == 512 && answer.fraction == (4ull << 32) / 9);
    for (midq_method method = MIDQ_METHOD_HF1; method <= MIDQ_METHOD_LINEAR; method++) {
        CHECK_OK(midq_u16_quantile_fixed(data, COUNT(data), awkward, method, &answer));
        print_fixed("quantile", answer);
    }
    CHECK_OK(midq_u16_trimmed_mean_fixed(data, COUNT(data), (midq_ratio){1, 10}, &answer));
    CHECK(answer.whole == 512 && answer.fraction == 3ul << 29);
    /* Its low 16 bits name a method. */
    CHECK_STATUS(midq_u16_quantile_fixed(data, COUNT(data), half, 0x10001, &answer), MIDQ_ERROR_UNKNOWN_CODE);
}

int main(void) {
    for (size_t i = 0; i < 2 * COUNT(LENGTHS); i++) {
        const uint32_t spread = i % 2 ? 60000 : 7;
        order_u16(LENGTHS[i / 2], spread);
        order_i32(LENGTHS[i / 2], spread);
        order_f32(LENGTHS[i / 2], spread);
        order_u64(LENGTHS[i / 2], spread);
    }
    fixed_point();
    return 0;
}
