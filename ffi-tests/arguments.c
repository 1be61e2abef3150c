/* Each kind of bad argument has its own status, and leaves the outputs and the data's values alone. */
#include <math.h>

#include "check.h"

static double out = 7;
static float data[40] = {3, 1, 2}, scratch[MIDQ_MIN_SCRATCH];

#define REFUSED(call, status)                    \
    do {                                         \
        CHECK_STATUS(call, MIDQ_ERROR_##status); \
        CHECK(out == 7);                         \
    } while (0)

static void arrays(void) {
    const midq_method left = MIDQ_METHOD_LEFT;
    float *misaligned = (float *)((uintptr_t)data + 1), element = 7;
    CHECK_OK(midq_f32_sort(NULL, 0));
    REFUSED(midq_f32_quantile(NULL, 0, 0.5, left, &out), EMPTY);
    REFUSED(midq_f32_loss(NULL, 0, 0, 1, &out), EMPTY);
    REFUSED(midq_f32_sort(NULL, 3), NULL_POINTER);
    REFUSED(midq_f32_quantile(data, 3, 0.5, left, NULL), NULL_POINTER);
    REFUSED(midq_f32_quantiles(data, 3, NULL, 1, left, &out), NULL_POINTER);
    REFUSED(midq_f32_median(misaligned, 3, &out), MISALIGNED);
    REFUSED(midq_f32_median(data, (size_t)-1, &out), OVERFLOW);
    REFUSED(midq_f32_quantiles(data, (size_t)-1, (double[]){0.5}, 1, left, &out), OVERFLOW);
    REFUSED(midq_f32_quantile(data, 3, 50, left, &out), INVALID_PROBABILITY);
    REFUSED(midq_f32_quantile(data, 3, NAN, left, &out), INVALID_PROBABILITY);
    REFUSED(midq_f32_quantile_ratio(data, 3, (midq_ratio){0, 0}, left, &out), INVALID_PROBABILITY);
    REFUSED(midq_f32_quantiles(data, 3, (double[]){-0.5}, 1, left, &out), INVALID_PROBABILITY);
    REFUSED(midq_f32_quantile(data, 3, 0.5, 200, &out), UNKNOWN_CODE);
    REFUSED(midq_f32_quantile(data, 3, 0.5, 0, &out), UNKNOWN_CODE);
    REFUSED(midq_f32_select(data, 3, 3, &element), INDEX_OUT_OF_RANGE);
    REFUSED(midq_f32_quantile_element(data, 3, 0.5, MIDQ_METHOD_MID, &element), NEEDS_INTERPOLATION);
    REFUSED(midq_f32_quantile_read_only(data, 40, 0.5, left, scratch, COUNT(scratch) - 1, &out), BUFFER_TOO_SMALL);
    REFUSED(midq_f32_quantile_read_only(data, 3, 0.5, left, data + 2, 3, &out), OVERLAP);
    REFUSED(midq_f32_quantiles(data, 3, &out, 1, left, &out), OVERLAP);
    REFUSED(midq_f32_loss(data, 3, NAN, 1, &out), NAN);
    REFUSED(midq_f32_box_loss(data, 3, data, data, 2, &out), LENGTH_MISMATCH);
    REFUSED(midq_f32_median((float[]){INFINITY, -INFINITY}, 2, &out), UNDEFINED);
    CHECK(element == 7);
    CHECK(midq_f32_sort(data, 3) == MIDQ_OK && data[0] == 1 && data[1] == 2 && data[2] == 3);
}

static void objects(void) {
    static MIDQ_STORAGE(storage, 64);
    midq_f32_distribution law;
    midq_f32_sample *sample = NULL;
    memset(&law, 0, sizeof law);
    REFUSED(midq_f32_distribution_mean(&law, &out), UNINITIALIZED);
    REFUSED(midq_quartiles_score(&(midq_quartiles){0}, 1, &out), UNINITIALIZED);
    REFUSED(midq_f32_distribution_from_sorted((float *)storage, 16, (midq_f32_distribution *)storage), OVERLAP);
    REFUSED(midq_f32_distribution_mean(NULL, &out), NULL_POINTER);
    REFUSED(midq_f32_distribution_from_sorted((float[]){2, 1}, 2, &law), NOT_SORTED);
    REFUSED(midq_f32_distribution_from_weights(data, (double[]){-1}, 1, storage, 64, &law), INVALID_WEIGHT);
    REFUSED(midq_f32_distribution_from_counts(data, (uint64_t[]){1, 1}, 2, storage, 16, &law), BUFFER_TOO_SMALL);
    REFUSED(midq_f32_sample_push((midq_f32_sample *)storage, 1), UNINITIALIZED);
    REFUSED(midq_f32_sample_init(storage, MIDQ_F32_SAMPLE_BYTES(1) - 1, &sample), BUFFER_TOO_SMALL);
    REFUSED(midq_f32_sample_init((char *)storage + 1, 60, &sample), MISALIGNED);
    REFUSED(midq_f32_sample_init(storage, 64, (midq_f32_sample **)storage), OVERLAP);
    REFUSED(midq_f32_distribution_from_counts(data, (uint64_t[]){1}, 1, storage, 64, (midq_f32_distribution *)storage), OVERLAP);
    CHECK(sample == NULL);
    CHECK_OK(midq_f32_sample_init(storage, sizeof storage, &sample));
    REFUSED(midq_f32_sample_push(sample, NAN), NAN);
    REFUSED(midq_i32_sample_push((midq_i32_sample *)sample, 1), UNINITIALIZED);

    /* Making an object ends the one that was there, whatever of it remains. */
    midq_f32_coarsening *coarsening;
    CHECK_OK(midq_f32_coarsening_init(storage, sizeof storage, 2, &coarsening));
    CHECK_OK(midq_f32_sample_init(storage, sizeof storage, &sample));
    REFUSED(midq_f32_coarsening_add_block(coarsening, data, 3), UNINITIALIZED);
}

static void every_status_has_its_own_message(void) {
    const char *unknown = midq_status_message(-1);
    CHECK(!strcmp(unknown, midq_status_message(1000)));
    for (midq_status status = MIDQ_OK; status <= MIDQ_ERROR_PRECISION; status++) {
        for (midq_status other = -1; other < status; other++) {
            CHECK(strcmp(midq_status_message(status), midq_status_message(other)));
        }
        puts(midq_status_message(status));
    }
}

int main(void) {
    arrays();
    objects();
    every_status_has_its_own_message();
    return 0;
}
