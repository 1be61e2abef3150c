/* Where the radio examples get their 12-bit readings: a file with a number a line, or else a
 * simulated electrocardiogram. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    FILE *file; /* NULL for the simulation */
    uint32_t time, noise;
} heartbeat;

/* A triangle of this height and half-width, centred at `peak`. */
static inline int32_t heartbeat_wave(int32_t phase, int32_t peak, int32_t half_width, int32_t height) {
    int32_t distance = abs(phase - peak);
    return distance < half_width ? height * (half_width - distance) / half_width : 0;
}

static inline bool heartbeat_next(heartbeat *source, uint16_t *reading) {
    if (source->file != NULL) {
        char line[128], *end;
        while (fgets(line, sizeof line, source->file) != NULL) {
            *reading = (uint16_t)strtoul(line, &end, 10);
            if (end != line) return true;
        }
        return false;
    }
    int32_t phase = (int32_t)(source->time % 833);
    source->noise = source->noise * 1664525u + 1013904223u;
    *reading = (uint16_t)(2030 + (int32_t)(source->noise >> 28) + heartbeat_wave(phase, 120, 45, 25) +
                          heartbeat_wave(phase, 250, 22, 440) + heartbeat_wave(phase, 285, 14, -45) +
                          heartbeat_wave(phase, 480, 90, 70));
    return source->time++ < 15000;
}
