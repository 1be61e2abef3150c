#include <midq.h>
#include <stdio.h>

static MIDQ_STORAGE(storage, MIDQ_I16_WINDOW_BYTES(5));

int main(void) {
    int16_t readings[] = {20, 22, 21, 23, 950, 22};
    const midq_ratio threshold = {3, 1};
    midq_i16_window *window;
    size_t replaced;
    if (midq_i16_window_init(storage, sizeof storage, 5, &window) != MIDQ_OK) return 1;
    if (midq_i16_window_filter_hampel(window, readings, 6, threshold, 0, &replaced) != MIDQ_OK) return 1;
    printf("%zu spike, now %d\n", replaced, readings[4]);
}
// Prints: 1 spike, now 22
