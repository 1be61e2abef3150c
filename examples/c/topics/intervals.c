#include <midq.h>
#include <stdio.h>

int main(void) {
    double seconds[] = {4.1, 3.8, 5.0, 4.4, 9.7, 4.0, 4.6, 3.5, 4.2, 4.9};
    midq_f64_distribution sample;
    midq_f64_exact_interval median;
    if (midq_f64_distribution_from_unsorted(seconds, 10, &sample) != MIDQ_OK) return 1;
    if (midq_f64_distribution_exact_quantile_interval(&sample, 0.5, 0.05, &median) != MIDQ_OK) return 1;
    printf("%g to %g, with confidence %.3f\n", median.lower, median.upper, median.ranks.coverage);
}
// Prints: 3.8 to 5, with confidence 0.979
