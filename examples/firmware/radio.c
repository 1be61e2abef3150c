/* Summarises 12-bit readings in 1 KB and sends each 3,600 of them as one 51-byte payload, printed
 * here in hexadecimal. No floating-point code is linked. examples/c/gateway.c is the other end.
 *
 * Compile with -DRECORDING='"path"' to read a file through the debugger in place of the sensor. */
#include <midq.h>

#include "heartbeat.h"

#define READINGS_PER_PAYLOAD 3600

static MIDQ_STORAGE(storage, 1024);

static void require(midq_status status) {
    if (status != MIDQ_OK) {
        puts(midq_status_message(status));
        exit(1);
    }
}

static void send(midq_u16_summary *summary) {
    uint8_t payload[51];
    size_t len;
    require(midq_u16_summary_encode(summary, payload, sizeof payload, &len));
    for (size_t i = 0; i < len; i++) printf("%02x", payload[i]);
    putchar('\n');
    require(midq_u16_summary_reset(summary));
}

int main(void) {
    heartbeat sensor = {0};
#ifdef RECORDING
    if ((sensor.file = fopen(RECORDING, "r")) == NULL) {
        puts("cannot open " RECORDING);
        return 1;
    }
#endif
    midq_u16_summary *summary;
    require(midq_u16_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary));

    unsigned waiting = 0;
    for (uint16_t reading; heartbeat_next(&sensor, &reading);) {
        require(midq_u16_summary_push(summary, reading));
        if (++waiting == READINGS_PER_PAYLOAD) {
            send(summary);
            waiting = 0;
        }
    }
    if (waiting > 0) send(summary);
    return 0;
}
