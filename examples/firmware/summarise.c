/* Summarises a recording on an emulated Cortex-M4F: cargo xtask demo --board m4f [FILE]
 *
 * A file, read through semihosting, stands in for the sensor. All of midq's storage is static. */
#include "../common/recording.h"
#include "../common/report.h"

#ifndef RECORDING
#define RECORDING "examples/data/synthetic.txt"
#endif
/* The board has 4 MB of RAM. */
#define CAPACITY 400000

#ifdef __arm__
/* newlib-nano prints doubles only if this is linked. */
__asm__(".global _printf_float");
#endif

static MIDQ_STORAGE(storage, MIDQ_F64_SAMPLE_BYTES(CAPACITY));

int main(void) {
    midq_f64_sample *sample;
    check(midq_f64_sample_init(storage, sizeof storage, &sample));

    recording sensor;
    recording_open(&sensor, RECORDING);
    for (double value; recording_next(&sensor, &value);) {
        if (midq_f64_sample_push(sample, value) != MIDQ_OK) {
            fprintf(stderr, "%s: the board has room for only %d readings\n", RECORDING, CAPACITY);
            return EXIT_FAILURE;
        }
    }

    double *readings;
    size_t count;
    check(midq_f64_sample_values(sample, &readings, &count));
    report(readings, count);
    return EXIT_SUCCESS;
}
