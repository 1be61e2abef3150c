/* Uses only integer entry points, so its image should hold no soft float. */
#include "check.h"

static MIDQ_STORAGE(storage, MIDQ_U16_SUMMARY_BYTES(32));

int main(void) {
    uint16_t data[] = {40, 10, 30, 21};
    const midq_ratio half = {1, 2};

    midq_u16_summary *summary;
    midq_u16_ratio_estimate estimate;
    uint8_t payload[51];
    size_t written;
    CHECK_OK(midq_u16_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary));
    for (size_t i = 0; i < COUNT(data); i++) CHECK_OK(midq_u16_summary_push(summary, data[i]));
    CHECK_OK(midq_u16_summary_quantile_ratio(summary, half, &estimate));
    CHECK(estimate.value == 21);
    CHECK_OK(midq_u16_summary_encode(summary, payload, sizeof payload, &written));

    midq_u16_fixed median;
    CHECK_OK(midq_u16_quantile_fixed(data, COUNT(data), half, MIDQ_METHOD_LINEAR, &median));
    CHECK(median.whole == 25 && median.fraction == 0x80000000u);
    CHECK_OK(midq_u16_sort(data, COUNT(data)));
    CHECK(data[0] == 10 && data[3] == 40);

#ifdef WITH_DOUBLES /* The control, in which the test must find soft float. */
    double out;
    CHECK_OK(midq_normal_cdf(0, 1, 0.3, &out));
#endif
    return 0;
}
