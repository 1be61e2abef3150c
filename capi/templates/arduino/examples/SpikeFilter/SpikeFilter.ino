// Removes spikes from an analogue input, and reports the quartiles of every 200 readings. It fits an Uno.
#include <midq.h>

const size_t WIDTH = 11, READINGS = 200;
const midq_ratio THRESHOLD = {3, 1};  // A spike lies this many standard deviations from the recent median,
const uint16_t LEAST_DEVIATION = 8;   // and the deviation is taken to be at least this.

static MIDQ_STORAGE(storage, MIDQ_U16_WINDOW_BYTES(WIDTH));
static midq_u16_window *window;
static uint16_t readings[READINGS];

// midq_status_message would take most of an Uno's RAM, so this prints the number. midq/basics.h explains it.
static void check(midq_status status) {
    if (status == MIDQ_OK) return;
    Serial.print("midq error ");
    Serial.println((int)status);
}

void setup() {
    Serial.begin(115200);
    check(midq_u16_window_init(storage, sizeof storage, WIDTH, &window));
}

void loop() {
    int spikes = 0;
    for (uint16_t &reading : readings) {
        midq_u16_filtered filtered = {};
        check(midq_u16_window_push_hampel(window, analogRead(A0), THRESHOLD, LEAST_DEVIATION, &filtered));
        reading = filtered.value;
        spikes += filtered.is_replaced;
        delay(1);
    }
    check(midq_u16_sort(readings, READINGS));
    Serial.print("quartiles");
    for (size_t quarter = 1; quarter < 4; quarter++) {
        Serial.print(" ");
        Serial.print(readings[quarter * READINGS / 4 - 1]);
    }
    Serial.print(", spikes ");
    Serial.println(spikes);
}
