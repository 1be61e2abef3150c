/* Removes spikes from ADC readings with a Hampel filter, using no heap and no floating point. */
#include <midq.h>
#include <stdio.h>

#define WIDTH 15
#define FULL_SCALE 4095
/* A spike is this many standard deviations from the median, as estimated from the window. */
static const midq_ratio THRESHOLD = {3, 1};
/* A quiet input can give the same code again and again. Noise of this size is still no spike. */
#define LEAST_DEVIATION 16

static MIDQ_STORAGE(storage, MIDQ_U16_WINDOW_BYTES(WIDTH));

/* Stands in for the converter: a slow ramp with noise, and a pair of spikes now and then. */
static uint16_t read_adc(unsigned time) {
    return (uint16_t)(time % 97 == 93 || time % 97 == 96 ? FULL_SCALE : 2000 + time / 4 + time * 7919 % 13);
}

int main(void) {
    midq_u16_window *window;
    if (midq_u16_window_init(storage, sizeof storage, WIDTH, &window) != MIDQ_OK) return 1;

    unsigned mistakes = 0;
    for (unsigned time = 0; time < 300; time++) {
        const uint16_t reading = read_adc(time);
        midq_u16_filtered filtered;
        if (midq_u16_window_push_hampel(window, reading, THRESHOLD, LEAST_DEVIATION, &filtered) != MIDQ_OK) return 1;
        if (filtered.is_replaced)
            printf("time %u: spike of %u replaced by %u\n", time, (unsigned)reading, (unsigned)filtered.value);
        mistakes += filtered.is_replaced != (reading == FULL_SCALE);
    }
    return mistakes > 0;
}
