// Summarises an analogue input in a kilobyte, and reports its 99th percentile after every thousand readings.
#include <midq.h>

static MIDQ_STORAGE(storage, 1024);
static midq_u16_summary *readings;

void setup() {
    Serial.begin(115200);
    midq_u16_summary_init(storage, sizeof storage, MIDQ_FOCUS_TAILS, &readings);
}

void loop() {
    for (int i = 0; i < 1000; i++) {
        midq_u16_summary_push(readings, analogRead(A0));
        delay(1);
    }
    const midq_ratio p = {99, 100};
    midq_u16_ratio_estimate estimate;
    const midq_status status = midq_u16_summary_quantile_ratio(readings, p, &estimate);
    if (status != MIDQ_OK) {
        Serial.println(midq_status_message(status));
        return;
    }
    Serial.print("p99 is from ");
    Serial.print(estimate.lower);
    Serial.print(" to ");
    Serial.println(estimate.upper);
}
