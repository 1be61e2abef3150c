/* Calls midq and neighbour.rs. */
#include "check.h"

double neighbour_third(size_t index);

int main(void) {
    double data[] = {neighbour_third(2), neighbour_third(0), neighbour_third(1)}, median;
    CHECK_OK(midq_f64_median(data, COUNT(data), &median));
    CHECK(median == 2);
    return 0;
}
