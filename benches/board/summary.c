/* Instructions for the summary's calls, in 2,560 bytes. The loop around a call is counted too. */
#include "bench.h"

#define BATCH 500
#define LONG_RUN 400000
static MIDQ_STORAGE(storage, 2560);
static MIDQ_STORAGE(other_storage, 2560);
static float batch[BATCH];

typedef enum { FLOATS, READINGS, SORTED, WALK, INWARDS } order;
typedef struct {
    order order;
    uint32_t random;
    int32_t time, walk;
} source;

static float next_value(source *from) {
    int32_t time = from->time++;
    switch (from->order) {
    case FLOATS: return next_float(&from->random);
    case READINGS: return next_reading(&from->random);
    case SORTED: return (float)time;
    case WALK: return (float)(from->walk += next_reading(&from->random) - 2046);
    default: return (float)(time % 2 ? LONG_RUN - time / 2 : time / 2);
    }
}

static midq_f32_summary *fresh(void *place, midq_focus focus) {
    midq_f32_summary *summary;
    CHECK_OK(midq_f32_summary_init(place, sizeof storage, focus, &summary));
    return summary;
}

static midq_f32_summary *mean_push(const char *work, order order, midq_focus focus, uint32_t count) {
    midq_f32_summary *summary = fresh(storage, focus);
    source from = {order, 1, 0, 0};
    uint64_t total = 0;
    for (uint32_t done = 0; done < count; done += BATCH) {
        for (int i = 0; i < BATCH; i++) batch[i] = next_value(&from);
        uint64_t start = board_instructions();
        for (int i = 0; i < BATCH; i++) midq_f32_summary_push(summary, batch[i]);
        total += board_instructions() - start;
    }
    midq_summary_info info;
    CHECK_OK(midq_f32_summary_info(summary, &info));
    CHECK(info.count == count);
    report(work, "midq", total, count);
    return summary;
}

/* The most for one push in any order, after `head_start` equal values. Reading the counter is counted too. */
static void worst_push(const char *work, midq_focus focus, uint64_t head_start) {
    uint64_t worst = 0;
    for (order order = FLOATS; order <= INWARDS; order++) {
        midq_f32_summary *summary = fresh(storage, focus);
        source from = {order, 2, 0, 0};
        for (int i = 0; head_start > 0 && i < 1000; i++) {
            CHECK_OK(midq_f32_summary_push_count(summary, next_value(&from), head_start / 1000));
        }
        for (int i = 0; i < 20000; i++) {
            float value = next_value(&from);
            uint64_t start = board_instructions();
            midq_status status = midq_f32_summary_push(summary, value);
            uint64_t taken = board_instructions() - start;
            CHECK_OK(status);
            if (taken > worst) worst = taken;
        }
    }
    report(work, "midq", worst, 1);
}

#define ONCE(work, call)                                        \
    do {                                                        \
        uint64_t start = board_instructions();                  \
        CHECK_OK(call);                                         \
        report(work, "midq", board_instructions() - start, 1); \
    } while (0)

int main(void) {
    mean_push("summary push, f32, mean of the first 10,000", FLOATS, MIDQ_FOCUS_EVEN, 10000);
    mean_push("summary push, f32, mean of the first 100,000", FLOATS, MIDQ_FOCUS_EVEN, 100000);
    mean_push("summary push, mean, 12-bit noise", READINGS, MIDQ_FOCUS_EVEN, LONG_RUN);
    mean_push("summary push, mean, sorted", SORTED, MIDQ_FOCUS_EVEN, LONG_RUN);
    mean_push("summary push, mean, random walk", WALK, MIDQ_FOCUS_EVEN, LONG_RUN);
    mean_push("summary push, mean, alternating inwards", INWARDS, MIDQ_FOCUS_EVEN, LONG_RUN);
    mean_push("summary push, mean, tails focus", FLOATS, MIDQ_FOCUS_TAILS, LONG_RUN);
    worst_push("summary push, worst", MIDQ_FOCUS_EVEN, 0);
    worst_push("summary push, worst, tails focus", MIDQ_FOCUS_TAILS, 0);
    worst_push("summary push, worst while passing a count of 2^31", MIDQ_FOCUS_EVEN, (1ull << 31) - 5000);
    worst_push("summary push, worst while passing a count of 2^32", MIDQ_FOCUS_EVEN, (1ull << 32) - 5000);
    midq_f32_summary *summary = mean_push("summary push, f32, mean", FLOATS, MIDQ_FOCUS_EVEN, LONG_RUN);

    midq_f32_summary *other = fresh(other_storage, MIDQ_FOCUS_EVEN);
    midq_f32_estimate estimate;
    uint8_t *bytes = (uint8_t *)batch;
    size_t written;
    ONCE("summary quantile", midq_f32_summary_quantile(summary, 0.9, &estimate));
    ONCE("summary encode in 51 bytes", midq_f32_summary_encode(summary, bytes, 51, &written));
    ONCE("summary encode without loss", midq_f32_summary_encode(summary, bytes, sizeof batch, &written));
    ONCE("summary decode", midq_f32_summary_decode(other, bytes, written));
    return 0;
}
