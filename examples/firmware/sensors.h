/* Where the node gets its three channels of 12-bit readings.
 *
 * By default they are simulated for four days, and the first falls on the last day. With -DRECORDING='"path"' all
 * three come from a file of `time,degrees` lines, twelve to the hour, at 30 counts a degree. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHANNELS 3

#ifdef RECORDING
#define READINGS_PER_HOUR 12

static inline bool read_sensors(uint16_t readings[CHANNELS]) {
    static FILE *file;
    if (file == NULL && (file = fopen(RECORDING, "r")) == NULL) {
        puts("cannot open " RECORDING);
        exit(1);
    }
    for (char line[80]; fgets(line, sizeof line, file) != NULL;) {
        char *comma = strchr(line, ','), *end = comma;
        unsigned long hundredths = comma ? 100 * strtoul(comma + 1, &end, 10) : 0;
        if (comma == NULL || end == comma + 1) continue; /* the header */
        for (unsigned long place = 10; *end != '\0' && place > 0 && end[1] >= '0' && end[1] <= '9'; place /= 10) {
            hundredths += place * (unsigned long)(*++end - '0');
        }
        for (int channel = 0; channel < CHANNELS; channel++) readings[channel] = (uint16_t)(3 * hundredths / 10);
        return true;
    }
    return false;
}
#else
#define READINGS_PER_HOUR 360

static inline bool read_sensors(uint16_t readings[CHANNELS]) {
    static uint32_t time, noise;
    const int32_t day = 24 * READINGS_PER_HOUR, from_noon = abs((int32_t)time % day - day / 2);
    for (int channel = 0; channel < CHANNELS; channel++) {
        noise = noise * 1664525u + 1013904223u;
        const int32_t jitter = (int32_t)((noise >> 26) + (noise >> 20 & 63)) << channel;
        const int32_t fault = channel == 0 && time >= 3u * (uint32_t)day ? 900 : 0;
        const bool is_spike = (noise >> 8 & 255) == 0;
        readings[channel] = is_spike ? 4095 : (uint16_t)(2400 - 500 * channel - from_noon / 16 + jitter - fault);
    }
    return time++ < 4u * (uint32_t)day;
}
#endif
