#include <midq.h>
#include <stdio.h>

int main(void) {
    int32_t received[] = {10, 20, 30, 40, 50, 60, 70};
    const uint64_t lost = 2;
    midq_i32_distribution readings;
    midq_i32_bracket median;
    if (midq_i32_distribution_from_unsorted(received, 7, &readings) != MIDQ_OK) return 1;
    if (midq_i32_distribution_quantile_with_missing(&readings, lost, 0.5, &median) != MIDQ_OK) return 1;
    printf("the median of all nine is from %ld to %ld\n", (long)median.lower, (long)median.upper);
}
// Prints: the median of all nine is from 30 to 50
