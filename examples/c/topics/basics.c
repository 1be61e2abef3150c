#include <midq.h>
#include <stdio.h>

int main(void) {
    float readings[] = {3, 1, 2};
    double answer;
    midq_status status = midq_f32_quantile(readings, 3, 1.5, MIDQ_METHOD_LINEAR, &answer);
    if (status != MIDQ_OK) puts(midq_status_message(status));
}
// Prints: a probability is outside its range, or a ratio's denominator is zero
