/* What pin A0 reads in the tests of Arduino sketches: a noisy ramp with spikes, from 0 to 1,023. */
#pragma once
#include <stdint.h>

static inline uint16_t board_analogue_input(void) {
    static uint32_t step, noise = 1;
    noise = noise * 1664525 + 1013904223;
    return ++step % 97 == 0 ? 1023 : (uint16_t)(300 + step / 8 % 400 + (noise >> 27));
}
