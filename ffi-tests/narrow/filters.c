/* Windows and median filters against counting, and storage in which one bit of the header has flipped. */
#include "../check.h"

enum { WIDEST = 301, READINGS = 700, HEADER_BITS = 8 * MIDQ_U16_WINDOW_BYTES(0) };
static MIDQ_STORAGE(storage, MIDQ_U16_WINDOW_BYTES(WIDEST));
static MIDQ_STORAGE(filter_storage, MIDQ_U16_MEDIAN_FILTER_BYTES(WIDEST));
static uint16_t readings[READINGS];

static void running_median(size_t width) {
    midq_u16_window *window;
    CHECK_OK(midq_u16_window_init(storage, sizeof storage, width, &window));
    midq_u16_median_filter *filter;
    CHECK_OK(midq_u16_median_filter_init(filter_storage, sizeof filter_storage, width, &filter));
    for (size_t end = 1; end <= READINGS; end++) {
        uint16_t median, filtered;
        CHECK_OK(midq_u16_median_filter_push(filter, readings[end - 1], &filtered));
        CHECK_OK(midq_u16_window_push_left_median(window, readings[end - 1], &median));
        const size_t count = end < width ? end : width;
        size_t below = 0, through = 0;
        for (size_t i = end - count; i < end; i++) below += readings[i] < median, through += readings[i] <= median;
        CHECK(2 * below < count && count <= 2 * through && filtered == median);
        midq_ratio position;
        CHECK_OK(midq_u16_window_position_ratio(window, median, &position));
        CHECK(position.numerator == below + through && position.denominator == 2 * count);
    }
    CHECK_OK(midq_u16_median_filter_attach(filter_storage, sizeof filter_storage, &filter));
}

static void hampel_and_attach(void) {
    midq_u16_window *window;
    CHECK_OK(midq_u16_window_init(storage, sizeof storage, 11, &window));
    uint32_t digest = 0;
    for (size_t i = 0; i < READINGS; i++) {
        midq_u16_filtered filtered;
        CHECK_OK(midq_u16_window_push_hampel(window, readings[i], (midq_ratio){3, 2}, 4, &filtered));
        digest = 31 * digest + filtered.value + filtered.is_replaced;
    }
    printf("hampel %08lx\naccepted flips:", (unsigned long)digest);
    for (unsigned bit = 0; bit < HEADER_BITS; bit++) {
        ((uint8_t *)storage)[bit / 8] ^= 1u << bit % 8;
        if (midq_u16_window_attach(storage, sizeof storage, &window) == MIDQ_OK) printf(" %u", bit);
        ((uint8_t *)storage)[bit / 8] ^= 1u << bit % 8;
    }
    printf("\n");
}

int main(void) {
    uint32_t seed = 2;
    for (size_t i = 0; i < READINGS; i++) readings[i] = (uint16_t)(next_random(&seed) >> (i % 9 ? 26 : 16));
    const size_t widths[] = {1, 3, 4, 25, WIDEST};
    for (size_t i = 0; i < COUNT(widths); i++) running_median(widths[i]);
    hampel_and_attach();
    return 0;
}
