#include <midq.h>
#include <stdio.h>

int main(void) {
    const midq_model normal = {.family = MIDQ_FAMILY_NORMAL, .scale = 1};
    const double levels[] = {0.25, 0.75}, quartiles[] = {98, 102};
    midq_model_estimate estimate;
    if (midq_model_estimate_from_quantiles(&normal, MIDQ_UNKNOWN_BOTH, levels, quartiles, 2, &estimate) != MIDQ_OK) {
        return 1;
    }
    printf("mean %.1f, standard deviation %.3f\n", estimate.model.location, estimate.model.scale);
}
// Prints: mean 100.0, standard deviation 2.965
