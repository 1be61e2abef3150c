/* Prints what midq can say about some readings. The same code runs on a host and in firmware. */
#pragma once
#include <midq.h>
#include <stdio.h>
#include <stdlib.h>

#define SUMMARY_BYTES 2560
#define LEVELS 3

static const int percents[LEVELS] = {50, 95, 99};

static void check(midq_status status) {
    if (status != MIDQ_OK) {
        fprintf(stderr, "midq: %s\n", midq_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* Significant digits for a computed value: at least eight, and four decimals while a double has them. */
static int digits(double value) {
    int count = 8;
    for (double limit = 1e4; count < 16 && (value >= limit || value <= -limit); limit *= 10) count++;
    return count;
}

static void print_value(const char *name, double value) { printf("%-22s%.*g\n", name, digits(value), value); }

static void print_shape(const midq_f64_distribution *readings) {
    midq_quartiles shape;
    check(midq_f64_distribution_quartiles(readings, &shape));
    print_value("lower mid-quartile", shape.q1);
    print_value("mid-median", shape.q2);
    print_value("upper mid-quartile", shape.q3);
    if (!shape.has_shape) {
        printf("shape                 none: the quartiles are tied\n");
        return;
    }
    midq_outliers outliers;
    check(midq_f64_distribution_outliers(readings, &shape, &outliers));
    printf("shape                 %s left tail (%.2f), %s right tail (%.2f), skewness %.3f\n",
           midq_tail_name(shape.left_tail), shape.left_score, midq_tail_name(shape.right_tail), shape.right_score,
           shape.skewness);
    printf("outliers              %.0f below %.*g, %.0f above %.*g\n", outliers.low, digits(shape.lower_fence),
           shape.lower_fence, outliers.high, digits(shape.upper_fence), shape.upper_fence);
}

/* How wrong it would be to report the mean in place of the median. */
static void print_loss(const midq_f64_distribution *readings) {
    double mean, loss;
    check(midq_f64_distribution_mean(readings, &mean));
    check(midq_f64_distribution_quantile_loss(readings, mean, 0.5, &loss));
    print_value("mean", mean);
    printf("probability loss      %.4f of the readings lie between the mean and the median\n", loss);
}

/* `exact` may be NULL. */
static void print_summary(const midq_f64_summary *summary, const double *exact) {
    printf("\nStreamed through a %d-byte summary, whose bounds always hold:\n", SUMMARY_BYTES);
    for (int i = 0; i < LEVELS; i++) {
        midq_f64_estimate estimate;
        check(midq_f64_summary_quantile(summary, percents[i] / 100.0, &estimate));
        printf("  %d%%  ", percents[i]);
        if (exact) printf("exact %.15g, ", exact[i]);
        printf("estimate %.15g in [%.15g, %.15g], rank error at most %.2f%%\n", estimate.value, estimate.lower,
               estimate.upper, 100 * estimate.rank_error);
    }
}

/* Sorts the readings. */
static inline void report(double *readings, size_t count) {
    /* The summary goes first, to see the readings in the order of their arrival. */
    static MIDQ_STORAGE(storage, SUMMARY_BYTES);
    midq_f64_summary *summary;
    check(midq_f64_summary_init(storage, sizeof storage, MIDQ_FOCUS_EVEN, &summary));
    check(midq_f64_summary_extend(summary, readings, count));

    midq_f64_distribution sorted;
    check(midq_f64_distribution_from_unsorted(readings, count, &sorted));
    printf("kernel: %s\n", midq_kernel_name());
    printf("n = %lu\n\n", (unsigned long)count);
    double exact[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        check(midq_f64_distribution_quantile(&sorted, percents[i] / 100.0, MIDQ_METHOD_LEFT, &exact[i]));
        printf("left quantile %d%%     %.15g\n", percents[i], exact[i]);
    }
    print_shape(&sorted);
    print_loss(&sorted);
    print_summary(summary, exact);
}
