#include <midq.h>
#include <stdio.h>

int main(void) {
    int32_t latencies[] = {12, 48, 15, 11, 230, 14};
    double median, p90;
    if (midq_i32_median(latencies, 6, &median) != MIDQ_OK) return 1;
    if (midq_i32_quantile(latencies, 6, 0.9, MIDQ_METHOD_LINEAR, &p90) != MIDQ_OK) return 1;
    printf("median %g, p90 %g\n", median, p90);
}
// Prints: median 14.5, p90 139
