/* Under Valgrind: nothing that `init` leaves in storage from malloc is read before it is written. */
#include <stdlib.h>

#include "../check.h"

int main(void) {
    enum { BYTES = MIDQ_U16_SUMMARY_BYTES(20) };
    void *storage = malloc(BYTES), *copy = malloc(BYTES);
    uint8_t *payload = malloc(MIDQ_U16_SUMMARY_ENCODED_BYTES(BYTES));
    midq_u16_summary *summary, *other;
    midq_u16_ratio_estimate median;
    uint32_t seed = 1, sum = 0;
    size_t len;
#ifdef FAULTY
    CHECK(midq_u16_summary_attach(storage, BYTES, &summary) != MIDQ_OK);
#endif
    CHECK_OK(midq_u16_summary_init(storage, BYTES, MIDQ_FOCUS_EVEN, &summary));
    for (int round = 0; round < 300; round++) {
        /* A caller may checksum or copy the whole storage at any time. */
        for (size_t i = 0; i < BYTES; i++) sum += ((uint8_t *)storage)[i] > 127;
        CHECK_OK(midq_u16_summary_attach(memcpy(copy, storage, BYTES), BYTES, &other));
        CHECK_OK(midq_u16_summary_push(summary, (uint16_t)next_random(&seed)));
        if (round % 20 == 0) CHECK_OK(midq_u16_summary_merge(summary, other));
        CHECK_OK(midq_u16_summary_encode(summary, payload, round % 2 ? 51 : MIDQ_U16_SUMMARY_ENCODED_BYTES(BYTES), &len));
        CHECK_OK(midq_u16_summary_decode(other, payload, len));
        CHECK_OK(midq_u16_summary_quantile_ratio(other, (midq_ratio){1, 2}, &median));
        CHECK(median.lower <= median.value && median.value <= median.upper);
    }
    CHECK(sum > 0);
    free(storage), free(copy), free(payload);
    return 0;
}
