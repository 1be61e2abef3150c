/* A sensor node's statistics: a spike filter, an hourly uplink, the last 24 hours and an alarm, for each of
 * three channels. It needs no range of readings, no heap and no floating point.
 *
 * Each hour it prints the day's number, the channels in alarm as bits, and its frame in hexadecimal. */
#include <midq.h>

#include "sensors.h"

#define FILTER_WIDTH 11
#define HOURS 24

static struct channel {
    MIDQ_STORAGE(filter_storage, MIDQ_U16_WINDOW_BYTES(FILTER_WIDTH));
    MIDQ_STORAGE(day_storage, MIDQ_U16_ROLLING_BYTES(HOURS, 20));
    midq_u16_window *filter;
    midq_u16_rolling *rolling;
    midq_u16_summary *hour;
    const midq_u16_summary *day;
    uint8_t baseline[24];
    size_t baseline_len;
} channels[CHANNELS];

static midq_status node_start(struct channel *it) {
    midq_status status = midq_u16_window_init(it->filter_storage, sizeof it->filter_storage, FILTER_WIDTH, &it->filter);
    if (!status) status = midq_u16_rolling_init(it->day_storage, sizeof it->day_storage, HOURS, MIDQ_FOCUS_EVEN, &it->rolling);
    if (!status) status = midq_u16_rolling_current(it->rolling, &it->hour);
    return status ? status : midq_u16_rolling_total(it->rolling, &it->day);
}

/* A reading that is three deviations and 60 counts from its neighbours' median is a spike. */
static midq_status node_take(struct channel *it, uint16_t reading) {
    midq_u16_filtered filtered;
    midq_status status = midq_u16_window_push_hampel(it->filter, reading, (midq_ratio){3, 1}, 60, &filtered);
    return status ? status : midq_u16_summary_push(it->hour, filtered.value);
}

/* One frame has the hour of every channel. */
static midq_status node_frame(uint8_t *frame, size_t budget, size_t *len) {
    const midq_u16_summary *hours[CHANNELS];
    for (int index = 0; index < CHANNELS; index++) hours[index] = channels[index].hour;
    return midq_u16_frame_encode(hours, CHANNELS, frame, budget, len);
}

/* The first whole day is the baseline. The alarm is a certain fall of the day's p5 by over 600 counts. */
static midq_status node_end_hour(struct channel *it, unsigned hours_ended, bool *alarm) {
    static const midq_u16_movement_limits limits = {.level = {5, 100}, .shift = 600};
    midq_u16_movement moved;
    midq_status status = midq_u16_rolling_end_period(it->rolling);
    *alarm = false;
    if (status || hours_ended < HOURS) return status;
    if (hours_ended == HOURS) return midq_u16_summary_encode_bare(it->day, it->baseline, sizeof it->baseline, &it->baseline_len);
    status = midq_u16_summary_movement_since_bare(it->day, it->baseline, it->baseline_len, &limits, &moved);
    *alarm = !status && moved.shift_verdict == MIDQ_VERDICT_DRIFTED && moved.direction == MIDQ_DIRECTION_DOWN;
    return status;
}

#ifndef NODE_IS_MEASURED
static void require(midq_status status) {
    if (status == MIDQ_OK) return;
    printf("status %d\n", (int)status);
    exit(1);
}

int main(void) {
    uint16_t readings[CHANNELS];
    for (int index = 0; index < CHANNELS; index++) require(node_start(&channels[index]));
    puts("day,alarms,payload");
    for (unsigned long taken = 1; read_sensors(readings); taken++) {
        for (int index = 0; index < CHANNELS; index++) require(node_take(&channels[index], readings[index]));
        if (taken % READINGS_PER_HOUR > 0) continue;

        uint8_t frame[51];
        size_t len;
        unsigned hours = (unsigned)(taken / READINGS_PER_HOUR), alarms = 0;
        require(node_frame(frame, sizeof frame, &len));
        for (int index = 0; index < CHANNELS; index++) {
            bool alarm;
            require(node_end_hour(&channels[index], hours, &alarm));
            alarms |= (unsigned)alarm << index;
        }
        printf("%u,%u,", (hours - 1) / HOURS, alarms);
        for (size_t index = 0; index < len; index++) printf("%02x", frame[index]);
        putchar('\n');
    }
    return 0;
}
#endif
