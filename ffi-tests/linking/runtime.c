/* Uses the C runtime beside midq. The test then asks the linker where each symbol came from. */
#include "check.h"
#include <math.h>

/* Volatile, so that the compiler calls the runtime and does not fold the results. */
static volatile float nine = 9;
static volatile size_t bytes = 24;

int main(void) {
    float data[8];
    memset(data, 0, bytes);
    data[6] = sqrtf(nine);
    data[7] = nine * nine;
    double quantile;
    CHECK_OK(midq_f32_quantile(data, COUNT(data), 13.0 / 14, MIDQ_METHOD_LINEAR, &quantile));
    CHECK_NEAR(quantile, 42, 1e-9);
    CHECK_NEAR(cbrt(3 * nine), 3, 1e-9);
    return 0;
}
