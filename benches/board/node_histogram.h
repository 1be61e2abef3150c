/* The node's peer: what one would write by hand, with 32 bins over a range that is known in advance. It has the
 * same features, and certifies nothing. */
#pragma once
#include "../../examples/firmware/sensors.h"

/* Out of line, as midq's calls are. */
#define BY_HAND __attribute__((noinline))

enum { BINS = 32, BIN_WIDTH = 4096 / BINS, RECENT = 11, DAY = 24 };

static struct histogram {
    uint16_t recent[RECENT], hour[BINS], day[BINS], baseline;
    /* Halved, to fit a byte. */
    uint8_t hours[DAY][BINS];
    uint8_t recent_len, recent_at, hour_at;
} histograms[CHANNELS];

BY_HAND static uint16_t sorted_middle(uint16_t *values, int len) {
    for (int next = 1; next < len; next++) {
        const uint16_t value = values[next];
        int place = next;
        for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
        values[place] = value;
    }
    return values[len / 2];
}

BY_HAND static void histogram_take(struct histogram *it, uint16_t reading) {
    uint16_t copy[RECENT];
    it->recent[it->recent_at] = reading;
    it->recent_at = it->recent_at + 1 < RECENT ? it->recent_at + 1 : 0;
    it->recent_len += it->recent_len < RECENT;
    for (int index = 0; index < it->recent_len; index++) copy[index] = it->recent[index];
    const int median = sorted_middle(copy, it->recent_len), distance = abs(reading - median);
    for (int index = 0; index < it->recent_len; index++) copy[index] = (uint16_t)abs(copy[index] - median);
    const bool is_spike = distance > 60 && 64 * distance > 285 * sorted_middle(copy, it->recent_len);
    it->hour[(is_spike ? median : reading) / BIN_WIDTH]++;
}

BY_HAND static uint16_t histogram_quantile(const uint16_t bins[BINS], unsigned percent) {
    unsigned rank = 0, bin = 0;
    for (int index = 0; index < BINS; index++) rank += bins[index];
    for (rank = rank * percent / 100; bin < BINS - 1 && rank >= bins[bin]; bin++) rank -= bins[bin];
    return (uint16_t)(bin * BIN_WIDTH + (bins[bin] ? rank * BIN_WIDTH / bins[bin] : 0));
}

/* Writes five quantiles of the hour, ends it, and tells whether the day's p5 has fallen. */
BY_HAND static bool histogram_end_hour(struct histogram *it, unsigned hours_ended, uint16_t frame[5]) {
    static const uint8_t percents[5] = {0, 5, 50, 95, 99};
    for (int index = 0; index < 5; index++) frame[index] = histogram_quantile(it->hour, percents[index]);
    uint8_t *oldest = it->hours[it->hour_at];
    for (int bin = 0; bin < BINS; bin++) {
        it->day[bin] += it->hour[bin] / 2 - oldest[bin];
        oldest[bin] = (uint8_t)(it->hour[bin] / 2), it->hour[bin] = 0;
    }
    it->hour_at = it->hour_at + 1 < DAY ? it->hour_at + 1 : 0;
    const uint16_t p5 = histogram_quantile(it->day, 5);
    if (hours_ended == DAY) it->baseline = p5;
    return hours_ended > DAY && p5 + 600 < it->baseline;
}
