/* Removes spikes from ADC readings with a running median, using no heap and no floating point. */
#include <midq.h>
#include <stdio.h>

#define WIDTH 15
/* A reading outside the window's range is a spike if it is also this far from the median. */
#define TOLERANCE 100

static MIDQ_STORAGE(storage, MIDQ_U16_WINDOW_BYTES(WIDTH));

/* Stands in for the converter: a slow ramp with noise, and a spike now and then. */
static uint16_t read_adc(unsigned time) {
    return (uint16_t)(time % 97 == 96 ? 4095 : 2000 + time / 4 + time * 7919 % 13);
}

int main(void) {
    midq_u16_window *window;
    if (midq_u16_window_init(storage, sizeof storage, WIDTH, &window) != MIDQ_OK) return 1;

    for (unsigned time = 0; time < 300; time++) {
        uint16_t reading = read_adc(time), median;
        midq_ratio position;
        /* The window is empty at first, and then no reading has a position. */
        bool is_extreme = midq_u16_window_position_ratio(window, reading, &position) == MIDQ_OK &&
                          (position.numerator == 0 || position.numerator == position.denominator);
        if (midq_u16_window_push(window, reading) != MIDQ_OK) return 1;
        if (midq_u16_window_left_median(window, &median) != MIDQ_OK) return 1;
        if (is_extreme && (reading > median + TOLERANCE || reading < median - TOLERANCE))
            printf("time %u: spike of %u replaced by %u\n", time, (unsigned)reading, (unsigned)median);
    }
    return 0;
}
