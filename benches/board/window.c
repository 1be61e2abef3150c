/* The running median and the Hampel filter through the C API, beside a sorted ring and two heaps, which
 * firmware authors write themselves. Those check no arguments, know nothing of NaN and start full of zeros. */
#include "bench.h"

#define BATCH 500
/* Enough to fill the widest window, and then to count on. */
#define WARM_BATCHES 3
#define BATCHES 4

enum shape { RANDOM, SORTED, FEW_DISTINCT, SAWTOOTH, SHAPES };
static const char *const SHAPE_NAMES[SHAPES] = {"random", "sorted", "few distinct", "sawtooth"};

static MIDQ_STORAGE(storage, MIDQ_F32_WINDOW_BYTES(1001));
static union {
    int16_t i16[BATCH];
    uint16_t u16[BATCH];
    float f32[BATCH];
    double f64[BATCH];
} input;
static char work[96];

static int16_t patterned(enum shape shape, uint32_t time, uint32_t *state) {
    return (int16_t)(shape == SORTED ? time : shape == SAWTOOTH ? time % 37 : next_random(state) % 8);
}

/* Counts the instructions of `step` on each reading, once the window is full. */
#define MEASURE(T, next, contender, step)                                                         \
    do {                                                                                          \
        uint32_t state = BENCH_SEED, now = 0;                                                     \
        uint64_t total = 0;                                                                       \
        for (int batch = -WARM_BATCHES; batch < BATCHES; batch++) {                               \
            for (size_t time = 0; time < BATCH; time++)                                           \
                input.T[time] = shape == RANDOM ? next(&state) : patterned(shape, now++, &state); \
            uint64_t start = board_instructions();                                                \
            for (size_t time = 0; time < BATCH; time++) step;                                     \
            if (batch >= 0) total += board_instructions() - start;                                \
        }                                                                                         \
        report(work, contender, total, BATCHES * BATCH);                                          \
    } while (0)

/* The ring is the first half of the storage, and the sorted copy the second. */
#define SORTED_RING(T, C)                                                                        \
    static __attribute__((noinline)) C T##_sorted_ring(size_t width, size_t *oldest, C value) {  \
        C *ring = (C *)storage, *sorted = ring + width, old = ring[*oldest];                     \
        size_t low = 0, high = width;                                                            \
        ring[*oldest] = value;                                                                   \
        if (++*oldest == width) *oldest = 0;                                                     \
        while (low < high) {                                                                     \
            size_t middle = (low + high) / 2;                                                    \
            if (sorted[middle] < old) low = middle + 1;                                          \
            else high = middle;                                                                  \
        }                                                                                        \
        for (; low + 1 < width && sorted[low + 1] < value; low++) sorted[low] = sorted[low + 1]; \
        for (; low > 0 && sorted[low - 1] > value; low--) sorted[low] = sorted[low - 1];         \
        sorted[low] = value;                                                                     \
        return sorted[width / 2];                                                                \
    }

/* Both heaps share one array of slots, with the median at 0. The children of a place are at twice
 * its distance from there, and the next: up to `half` for the greater readings, down for the lesser. */
struct heaps {
    int half, oldest;
    int16_t *slot_at, *place_of;
};

static struct heaps new_heaps(size_t width, size_t size) {
    int16_t *slots = (int16_t *)storage + width * size / 2;
    struct heaps heaps = {(int)width / 2, 0, slots + width / 2, slots + width};
    for (int slot = 0; slot < (int)width; slot++) {
        slots[slot] = (int16_t)slot;
        heaps.place_of[slot] = (int16_t)(slot - heaps.half);
    }
    return heaps;
}

/* Moves the reading at `next` into the hole, which takes its place. */
#define MOVE_HOLE(next) (place_of[slot_at[hole] = slot_at[next]] = (int16_t)hole, hole = (next))
/* Moves the hole away from the median on the side of `sign`, where `nearer` orders the readings. */
#define SINK(sign, nearer)                                                                               \
    for (int child = hole == 0 ? sign : 2 * hole; sign * child <= half; child = 2 * hole) {              \
        if (hole != 0 && sign * child < half && ring[slot_at[child + sign]] nearer ring[slot_at[child]]) \
            child += sign;                                                                               \
        if (!(ring[slot_at[child]] nearer value)) break;                                                 \
        MOVE_HOLE(child);                                                                                \
    }
#define TWO_HEAPS(T, C)                                                              \
    static __attribute__((noinline)) C T##_two_heaps(struct heaps *heaps, C value) { \
        C *ring = (C *)storage;                                                      \
        int16_t *slot_at = heaps->slot_at, *place_of = heaps->place_of;              \
        int half = heaps->half, slot = heaps->oldest, hole = place_of[slot];         \
        heaps->oldest = slot == 2 * half ? 0 : slot + 1;                             \
        while (hole > 0 && value < ring[slot_at[hole / 2]]) MOVE_HOLE(hole / 2);     \
        while (hole < 0 && value > ring[slot_at[hole / 2]]) MOVE_HOLE(hole / 2);     \
        if (hole >= 0) SINK(1, <)                                                    \
        if (hole <= 0) SINK(-1, >)                                                   \
        ring[slot] = value;                                                          \
        place_of[slot_at[hole] = (int16_t)slot] = (int16_t)hole;                     \
        return ring[slot_at[0]];                                                     \
    }

#define BENCHMARK(T, C, next)                                                                                     \
    SORTED_RING(T, C)                                                                                             \
    TWO_HEAPS(T, C)                                                                                               \
    static void T##_benchmark(size_t width, enum shape shape, bool tries_every_call) {                            \
        midq_##T##_window *window;                                                                                \
        size_t oldest = 0, gaps;                                                                                  \
        static C expected, median;                                                                                \
        static double real;                                                                                       \
        snprintf(work, sizeof work, "running median " #T ", width %u, %s (instructions a reading)",               \
                 (unsigned)width, SHAPE_NAMES[shape]);                                                            \
        memset(storage, 0, sizeof storage);                                                                       \
        struct heaps heaps = new_heaps(width, sizeof(C));                                                         \
        MEASURE(T, next, "two heaps", expected = T##_two_heaps(&heaps, input.T[time]));                           \
        if (width <= 101) {                                                                                       \
            memset(storage, 0, sizeof storage);                                                                   \
            MEASURE(T, next, "sorted ring", median = T##_sorted_ring(width, &oldest, input.T[time]));             \
            CHECK(median == expected);                                                                            \
        }                                                                                                         \
        /* The M0 board has no room for the widest filter of floats. */                                           \
        if (midq_##T##_median_filter_bytes(width) <= sizeof storage) {                                            \
            midq_##T##_median_filter *filter;                                                                     \
            CHECK_OK(midq_##T##_median_filter_init(storage, sizeof storage, width, &filter));                     \
            MEASURE(T, next, "midq C, median_filter_push",                                                        \
                    midq_##T##_median_filter_push(filter, input.T[time], &median));                               \
            CHECK(median == expected);                                                                            \
        }                                                                                                         \
        CHECK_OK(midq_##T##_window_init(storage, sizeof storage, width, &window));                                \
        MEASURE(T, next, "midq C, push_left_median",                                                              \
                midq_##T##_window_push_left_median(window, input.T[time], &median));                              \
        CHECK(median == expected);                                                                                \
        MEASURE(T, next, "midq C, filter_in_place",                                                               \
                (midq_##T##_window_filter_in_place(window, input.T, BATCH, (midq_ratio){1, 2},                    \
                                                   MIDQ_METHOD_LEFT, &gaps),                                      \
                 time = BATCH));                                                                                  \
        CHECK(input.T[BATCH - 1] == expected);                                                                    \
        if (!tries_every_call || width > 101) return;                                                             \
        MEASURE(T, next, "midq C, push and left_median",                                                          \
                (midq_##T##_window_push(window, input.T[time]), midq_##T##_window_left_median(window, &median))); \
        MEASURE(T, next, "midq C, push and quantile",                                                             \
                (midq_##T##_window_push(window, input.T[time]),                                                   \
                 midq_##T##_window_quantile(window, 0.5, MIDQ_METHOD_LINEAR, &real)));                            \
        CHECK(median == expected && real == expected);                                                            \
    }
BENCHMARK(i16, int16_t, next_reading)
BENCHMARK(f32, float, next_float)
BENCHMARK(f64, double, next_float)

/* The deviations grow outwards from the median on both sides, so a merge finds the middle one. */
#define HAMPEL(T, C, Wide, next)                                                                               \
    static __attribute__((noinline)) C T##_ring_hampel(size_t width, size_t *oldest, C value) {                \
        const C median = T##_sorted_ring(width, oldest, value);                                                \
        const C *lower = (C *)storage + width + width / 2, *upper = lower;                                     \
        Wide mad = 0;                                                                                          \
        for (size_t left = width / 2; left > 0; left--)                                                        \
            mad = median - lower[-1] < upper[1] - median ? median - *--lower : *++upper - median;              \
        return (Wide)(value > median ? value - median : median - value) * 5000 > mad * 22239 ? median : value; \
    }                                                                                                          \
    static void T##_hampel_benchmark(size_t width) {                                                           \
        const enum shape shape = RANDOM;                                                                       \
        midq_##T##_window *window;                                                                             \
        size_t oldest = 0;                                                                                     \
        static C expected;                                                                                     \
        static midq_##T##_filtered filtered;                                                                   \
        snprintf(work, sizeof work, "Hampel filter " #T ", width %u, random (instructions a reading)",         \
                 (unsigned)width);                                                                             \
        memset(storage, 0, sizeof storage);                                                                    \
        MEASURE(T, next, "sorted ring", expected = T##_ring_hampel(width, &oldest, input.T[time]));            \
        CHECK_OK(midq_##T##_window_init(storage, sizeof storage, width, &window));                             \
        /* With no least deviation, nearly every step needs the MAD. */                                        \
        MEASURE(T, next, "midq C, push_hampel",                                                                \
                midq_##T##_window_push_hampel(window, input.T[time], (midq_ratio){3, 1}, 0, &filtered));       \
        CHECK(filtered.value == expected);                                                                     \
    }
SORTED_RING(u16, uint16_t)
HAMPEL(u16, uint16_t, uint32_t, (uint16_t)next_reading)
HAMPEL(f32, float, float, next_float)

int main(void) {
    const size_t widths[] = {5, 25, 101, 301, 1001}, more_widths[] = {3, 7, 9, 11, 15, 31, 63};
    for (size_t index = 0; index < COUNT(widths); index++) {
        i16_benchmark(widths[index], RANDOM, true);
        f32_benchmark(widths[index], RANDOM, true);
    }
    for (size_t index = 0; index < COUNT(more_widths); index++) i16_benchmark(more_widths[index], RANDOM, false);
    f64_benchmark(101, RANDOM, true);
    for (enum shape shape = SORTED; shape < SHAPES; shape++) {
        i16_benchmark(101, shape, false);
        f32_benchmark(101, shape, false);
    }
    u16_hampel_benchmark(11);
    u16_hampel_benchmark(31);
    f32_hampel_benchmark(11);
    return 0;
}
