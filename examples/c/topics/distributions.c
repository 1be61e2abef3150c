#include <midq.h>
#include <stdio.h>

int main(void) {
    uint16_t codes[] = {512, 513, 512, 512, 900, 513, 512, 512, 513, 512};
    midq_u16_distribution readings;
    double median, share;
    if (midq_u16_distribution_from_unsorted(codes, 10, &readings) != MIDQ_OK) return 1;
    if (midq_u16_distribution_quantile(&readings, 0.5, MIDQ_METHOD_MID, &median) != MIDQ_OK) return 1;
    if (midq_u16_distribution_cdf(&readings, 513, &share) != MIDQ_OK) return 1;
    printf("mid-median %.2f; %g are at most 513\n", median, share);
}
// Prints: mid-median 512.44; 0.9 are at most 513
