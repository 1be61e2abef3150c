#include <midq.h>
#include <stdio.h>

int main(void) {
    const int32_t gear[] = {1, 2, 1, 2, 1, 2}, noise[] = {61, 70, 64, 75, 60, 72};
    int32_t scratch[6];
    for (int given = 1; given <= 2; given++) {
        double median;
        midq_status status =
            midq_i32_conditional_quantile(gear, noise, 6, given, 0.5, MIDQ_METHOD_LINEAR, scratch, 6, &median);
        if (status != MIDQ_OK) return 1;
        printf("gear %d: %g dB\n", given, median);
    }
}
// Prints: gear 1: 61 dB
// Prints: gear 2: 72 dB
