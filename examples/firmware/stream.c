/* Summarises a recording of any length in the 16 KB of an emulated Cortex-M0: cargo xtask demo --board m0 [FILE]
 *
 * A file, read through semihosting, stands in for the sensor. Only the summary is kept. */
#include "../common/recording.h"
#include "../common/report.h"

#ifndef RECORDING
#define RECORDING "examples/data/synthetic.txt"
#endif

#ifdef __arm__
/* newlib-nano prints doubles only if this is linked. */
__asm__(".global _printf_float");
#endif

static MIDQ_STORAGE(storage, SUMMARY_BYTES);

int main(void) {
    midq_f64_summary *summary;
    check(midq_f64_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary));

    recording sensor;
    recording_open(&sensor, RECORDING);
    for (double value; recording_next(&sensor, &value);) check(midq_f64_summary_push(summary, value));

    printf("n = %lu\n", sensor.readings);
    print_summary(summary, NULL);
    return EXIT_SUCCESS;
}
