/* Passes floats, doubles and codes by value, which goes wrong if C and Rust disagree on how. */
#include "check.h"

int main(void) {
    float data[] = {1.5f, 2.5f};
    double out;
    CHECK_OK(midq_f32_median(data, COUNT(data), &out));
    CHECK(out == 2);
    CHECK_OK(midq_f32_quantile(data, COUNT(data), 0.25, MIDQ_METHOD_LINEAR, &out));
    CHECK(out == 1.75);
    CHECK_OK(midq_f32_loss(data, COUNT(data), 1.0f, 2.0f, &out));
    CHECK(out == 0.5);
    CHECK_STATUS(midq_f32_quantile(data, COUNT(data), 0.5, 200, &out), MIDQ_ERROR_UNKNOWN_CODE);
    return 0;
}
