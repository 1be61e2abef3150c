#include <midq.h>
#include <stdio.h>

static double draws[100000];

int main(void) {
    const midq_model lifetime = {.family = MIDQ_FAMILY_EXPONENTIAL, .scale = 10};
    midq_simulation simulation = {.seed = 1};
    double median;
    if (midq_simulate(&simulation, &lifetime, draws, 100000) != MIDQ_OK) return 1;
    if (midq_f64_median(draws, 100000, &median) != MIDQ_OK) return 1;
    printf("half fail within about %.0f years\n", median);
}
// Prints: half fail within about 7 years
