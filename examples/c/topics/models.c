#include <midq.h>
#include <stdio.h>

int main(void) {
    const midq_model noise = {.family = MIDQ_FAMILY_NORMAL, .location = 512, .scale = 3};
    double p975, share;
    if (midq_model_quantile(&noise, 0.975, &p975) != MIDQ_OK) return 1;
    if (midq_model_cdf(&noise, 515, &share) != MIDQ_OK) return 1;
    printf("p97.5 is %.2f; %.4f are at most 515\n", p975, share);
}
// Prints: p97.5 is 517.88; 0.8413 are at most 515
