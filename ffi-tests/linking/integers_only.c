/* Uses only integer entry points, so its image should hold no soft float. */
#include "check.h"

static MIDQ_STORAGE(storage, MIDQ_U16_SUMMARY_BYTES(32));

static void robust_statistics(void) {
    static MIDQ_STORAGE(latest, MIDQ_I32_WINDOW_BYTES(5));
    const midq_ratio three = {3, 1}, fifth = {1, 5};
    int32_t data[] = {21, 20, 25, 19, 900};
    midq_i32_window *window;
    midq_i32_distribution sample;
    midq_i32_filtered filtered;
    midq_i32_fixed fixed;
    size_t replaced;
    CHECK_OK(midq_window_init(latest, sizeof latest, 5, &window));
    CHECK_OK(midq_window_filter_hampel(window, data, 4, three, 5, &replaced));
    CHECK_OK(midq_window_push_hampel(window, data[4], three, 5, &filtered));
    CHECK(replaced == 0 && filtered.value == 21);
    CHECK_OK(midq_window_mad_fixed(window, &fixed));
    CHECK_OK(midq_window_trimmed_mean_fixed(window, fifth, &fixed));
    CHECK_OK(midq_window_winsorised_mean_fixed(window, fifth, &fixed));
    CHECK_OK(midq_mad_fixed(data, COUNT(data), &fixed));
    CHECK_OK(midq_trimmed_mean_fixed(data, COUNT(data), fifth, &fixed));
    CHECK_OK(midq_winsorised_mean_fixed(data, COUNT(data), fifth, &fixed));
    CHECK_OK(midq_distribution_from_sorted(data, COUNT(data), &sample));
    CHECK_OK(midq_distribution_mad_fixed(&sample, &fixed));
    CHECK_OK(midq_distribution_winsorised_mean_fixed(&sample, fifth, &fixed));
    CHECK_OK(midq_distribution_trimmed_mean_fixed(&sample, fifth, &fixed));
    CHECK(fixed.whole == 22);

    midq_u16_window *shorts;
    midq_u16_filtered reading;
    CHECK_OK(midq_window_init(latest, sizeof latest, 5, &shorts));
    CHECK_OK(midq_window_push_hampel(shorts, 7, three, 0, &reading));
}

int main(void) {
    robust_statistics();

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
