#include <midq.h>
#include <stdio.h>

int main(void) {
    const midq_model source = {.family = MIDQ_FAMILY_LAPLACE, .location = 20, .scale = 2};
    double readings[1000];
    for (int i = 0; i < 1000; i++) {
        if (midq_model_quantile(&source, (i + 0.5) / 1000, &readings[i]) != MIDQ_OK) return 1;
    }

    midq_f64_distribution sample;
    midq_identification shape;
    if (midq_f64_distribution_from_unsorted(readings, 1000, &sample) != MIDQ_OK) return 1;
    if (midq_f64_distribution_identify(&sample, &shape) != MIDQ_OK) return 1;
    printf("%s, with scale %.1f\n", midq_family_name(shape.fits[0].model.family), shape.fits[0].model.scale);
}
// Prints: Laplace, with scale 2.0
