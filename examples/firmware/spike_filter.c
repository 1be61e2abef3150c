/* Removes spikes from ADC readings with a running median, using no heap and no floating point. */
#include <midq.h>
#include <stdio.h>

#define WIDTH 15
#define FULL_SCALE 4095
/* A reading beyond the window's quartiles is a spike if it is also this far from the median. */
#define TOLERANCE 100

static MIDQ_STORAGE(storage, MIDQ_U16_WINDOW_BYTES(WIDTH));

/* Stands in for the converter: a slow ramp with noise, and a pair of spikes now and then. */
static uint16_t read_adc(unsigned time) {
    return (uint16_t)(time % 97 == 93 || time % 97 == 96 ? FULL_SCALE : 2000 + time / 4 + time * 7919 % 13);
}

/* The window's extremes would not do, because one spike would hide the next. */
static bool is_beyond_quartiles(const midq_u16_window *window, uint16_t reading) {
    midq_ratio position;
    /* The window is empty at first, and then no reading has a position. */
    return midq_u16_window_position_ratio(window, reading, &position) == MIDQ_OK &&
           (4 * position.numerator < position.denominator || 4 * position.numerator > 3 * position.denominator);
}

int main(void) {
    midq_u16_window *window;
    if (midq_u16_window_init(storage, sizeof storage, WIDTH, &window) != MIDQ_OK) return 1;

    unsigned missed = 0;
    for (unsigned time = 0; time < 300; time++) {
        uint16_t reading = read_adc(time), median;
        bool is_unusual = is_beyond_quartiles(window, reading);
        if (midq_u16_window_push_left_median(window, reading, &median) != MIDQ_OK) return 1;
        if (is_unusual && (reading > median + TOLERANCE || reading < median - TOLERANCE))
            printf("time %u: spike of %u replaced by %u\n", time, (unsigned)reading, (unsigned)median);
        else
            missed += reading == FULL_SCALE;
    }
    return missed > 0;
}
