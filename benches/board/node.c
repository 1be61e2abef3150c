/* examples/firmware/node.c on its simulated sensors, beside a hand-written histogram. */
#define NODE_IS_MEASURED
#include "../../examples/firmware/node.c"
#include "bench.h"
#include "node_histogram.h"

typedef struct {
    uint64_t reading, hourly;
    uint32_t stack, alarms;
} cost;

#define MEASURE(total, field, work)                                       \
    do {                                                                  \
        const uint64_t start = board_instructions();                      \
        work;                                                             \
        (total).field += is_counted ? board_instructions() - start : 0;   \
    } while (0)

static void note_stack(cost *total) {
    const uint32_t used = board_stack_used();
    if (used > total->stack) total->stack = used;
}

static uint32_t midq_hour(unsigned hours) {
    static uint8_t frame[51];
    size_t len;
    uint32_t alarms = 0;
    CHECK_OK(node_frame(frame, sizeof frame, &len));
    for (int index = 0; index < CHANNELS; index++) {
        bool alarm;
        CHECK_OK(node_end_hour(&channels[index], hours, &alarm));
        alarms += alarm;
    }
    return alarms;
}

static uint32_t histogram_hour(unsigned hours) {
    static uint16_t frame[CHANNELS][5];
    uint32_t alarms = 0;
    for (int index = 0; index < CHANNELS; index++) alarms += histogram_end_hour(&histograms[index], hours, frame[index]);
    return alarms;
}

static void report_cost(const char *name, cost total, unsigned hours, size_t ram) {
    /* Both must find the simulated fault within two hours of its start. */
    CHECK(total.alarms >= 22 && total.alarms <= 24);
    report("node, a reading (instructions)", name, total.reading, hours * CHANNELS * READINGS_PER_HOUR);
    report("node, the hourly job (instructions)", name, total.hourly, hours);
    report("node (bytes of stack)", name, total.stack, 1);
    report("node (bytes of static RAM)", name, ram, 1);
}

int main(void) {
    static uint16_t hour[READINGS_PER_HOUR][CHANNELS];
    cost ours = {0}, theirs = {0};
    unsigned hours = 0;
    for (int index = 0; index < CHANNELS; index++) CHECK_OK(node_start(&channels[index]));
    for (int taken = 0; read_sensors(hour[taken]);) {
        if (++taken < READINGS_PER_HOUR) continue;
        /* The first day is cheaper, and is left out. */
        const bool is_counted = ++hours > HOURS;
        board_stack_paint();
        MEASURE(ours, reading, for (int at = 0; at < taken; at++) for (int index = 0; index < CHANNELS; index++)
                                   CHECK_OK(node_take(&channels[index], hour[at][index])));
        MEASURE(ours, hourly, ours.alarms += midq_hour(hours));
        note_stack(&ours);
        board_stack_paint();
        MEASURE(theirs, reading, for (int at = 0; at < taken; at++) for (int index = 0; index < CHANNELS; index++)
                                     histogram_take(&histograms[index], hour[at][index]));
        MEASURE(theirs, hourly, theirs.alarms += histogram_hour(hours));
        note_stack(&theirs);
        taken = 0;
    }
    report_cost("midq C", ours, hours - HOURS, sizeof channels);
    report_cost("histogram by hand", theirs, hours - HOURS, sizeof histograms);
    return 0;
}
