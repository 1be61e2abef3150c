#include <midq.h>
#include <stdio.h>

static MIDQ_STORAGE(storage, MIDQ_I16_WINDOW_BYTES(3));

int main(void) {
    const int16_t readings[] = {20, 21, 95, 22, 23};
    midq_i16_window *window;
    if (midq_i16_window_init(storage, sizeof storage, 3, &window) != MIDQ_OK) return 1;
    for (int i = 0; i < 5; i++) {
        double median;
        if (midq_i16_window_push(window, readings[i]) != MIDQ_OK) return 1;
        if (midq_i16_window_median(window, &median) != MIDQ_OK) return 1;
        printf(i < 4 ? "%g " : "%g\n", median);
    }
}
// Prints: 20 20.5 21 22 23
