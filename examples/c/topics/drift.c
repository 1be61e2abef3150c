#include <midq.h>
#include <stdio.h>

static MIDQ_STORAGE(monday, MIDQ_U16_SUMMARY_BYTES(32));
static MIDQ_STORAGE(tuesday, MIDQ_U16_SUMMARY_BYTES(32));

int main(void) {
    midq_u16_summary *before, *after;
    if (midq_u16_summary_init(monday, sizeof monday, MIDQ_FOCUS_EVEN, &before) != MIDQ_OK) return 1;
    if (midq_u16_summary_init(tuesday, sizeof tuesday, MIDQ_FOCUS_EVEN, &after) != MIDQ_OK) return 1;
    for (int i = 0; i < 1000; i++) {
        if (midq_u16_summary_push(before, 500 + i % 10) != MIDQ_OK) return 1;
        if (midq_u16_summary_push(after, 503 + i % 10) != MIDQ_OK) return 1;
    }

    midq_u16_drift drift;
    if (midq_u16_drift_summaries(before, after, NULL, 0, 0.1, &drift) != MIDQ_OK) return 1;
    if (drift.verdict == MIDQ_VERDICT_DRIFTED) printf("drifted by at least %g codes\n", drift.shift.lower);
}
// Prints: drifted by at least 3 codes
