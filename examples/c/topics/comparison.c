#include <midq.h>
#include <stdio.h>

int main(void) {
    float control[] = {1, 2, 3, 4}, treated[] = {3.5f, 4.5f, 5.5f, 6.5f};
    midq_f32_distribution first, second;
    double distance;
    if (midq_f32_distribution_from_unsorted(control, 4, &first) != MIDQ_OK) return 1;
    if (midq_f32_distribution_from_unsorted(treated, 4, &second) != MIDQ_OK) return 1;
    if (midq_f32_distribution_wasserstein(&first, &second, &distance) != MIDQ_OK) return 1;
    printf("the quantiles are %g apart on average\n", distance);
}
// Prints: the quantiles are 2.5 apart on average
