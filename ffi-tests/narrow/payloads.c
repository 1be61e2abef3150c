/* A summary of more readings than 16 bits can count: its bounds against counting, and its payloads' bytes. */
#include "../check.h"

enum { BYTES = 512, READINGS = 3000 };
static MIDQ_STORAGE(first, BYTES);
static MIDQ_STORAGE(second, BYTES);

static uint16_t reading(uint32_t *seed) {
    const uint32_t bits = next_random(seed);
    return (uint16_t)(bits % 900 + (bits >> 16) % 40000);
}

/* The summary stands for each reading `times` over. */
static void check_bounds(const midq_u16_summary *summary, uint32_t times) {
    for (uint32_t percent = 1; percent < 100; percent += 49) {
        midq_u16_ratio_estimate estimate;
        CHECK_OK(midq_u16_summary_quantile_ratio(summary, (midq_ratio){percent, 100}, &estimate));
        uint32_t seed = 3, below = 0, through = 0;
        for (int i = 0; i < READINGS; i++) {
            const uint16_t value = reading(&seed);
            below += value < estimate.lower, through += value <= estimate.upper;
        }
        CHECK(100 * below < percent * READINGS && percent * READINGS <= 100 * through);
        CHECK(estimate.count == (uint64_t)times * READINGS);
        printf("p%u %u %u %u\n", (unsigned)percent, estimate.lower, estimate.value, estimate.upper);
    }
}

static void send(const midq_u16_summary *summary, size_t budget, midq_u16_summary *received) {
    static uint8_t payload[MIDQ_U16_SUMMARY_ENCODED_BYTES(BYTES)];
    size_t len;
    CHECK_OK(midq_u16_summary_encode(summary, payload, budget, &len));
    for (size_t i = 0; i < len; i++) printf("%02x", payload[i]);
    printf("\n");
    CHECK_OK(midq_u16_summary_decode(received, payload, len));
    payload[len / 2] ^= 4;
    CHECK(midq_u16_summary_decode(received, payload, len) != MIDQ_OK);
}

int main(void) {
    midq_u16_summary *summary, *copy;
    CHECK_OK(midq_u16_summary_init(first, BYTES, MIDQ_FOCUS_EVEN, &summary));
    CHECK_OK(midq_u16_summary_init(second, BYTES, MIDQ_FOCUS_EVEN, &copy));
    uint32_t seed = 3;
    for (int i = 0; i < READINGS; i++) CHECK_OK(midq_u16_summary_push(summary, reading(&seed)));
    for (uint32_t times = 1; times <= 32; times *= 2) {
        check_bounds(summary, times);
        send(summary, 51, copy);
        check_bounds(copy, times);
        send(summary, MIDQ_U16_SUMMARY_ENCODED_BYTES(BYTES), copy);
        CHECK_OK(midq_u16_summary_merge(summary, copy));
    }
    CHECK_OK(midq_u16_summary_attach(first, BYTES, &summary));
    return 0;
}
