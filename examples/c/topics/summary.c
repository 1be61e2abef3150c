#include <midq.h>
#include <stdio.h>

static MIDQ_STORAGE(storage, MIDQ_U16_SUMMARY_BYTES(80));

int main(void) {
    midq_u16_summary *summary;
    if (midq_u16_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary) != MIDQ_OK) return 1;
    for (int second = 0; second < 3600; second++) {
        if (midq_u16_summary_push(summary, 500 + second % 20) != MIDQ_OK) return 1;
    }

    uint8_t payload[51];
    size_t len;
    if (midq_u16_summary_encode(summary, payload, sizeof payload, &len) != MIDQ_OK) return 1;

    midq_u16_estimate p95;
    if (midq_u16_summary_quantile(summary, 0.95, &p95) != MIDQ_OK) return 1;
    printf("p95 is %d, and certainly from %d to %d\n", p95.value, p95.lower, p95.upper);
}
// Prints: p95 is 518, and certainly from 518 to 518
