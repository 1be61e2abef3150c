/* Shared by the benchmarks that run on the emulated boards.
 *
 * Each prints lines of `work|contender|figure`, where less is better. `cargo xtask bench` runs it on
 * both boards and tabulates the contenders whose names begin with "midq" against the others. */
#pragma once
#include "../../ffi-tests/check.h"
#include "board.h"

/* `cargo xtask bench` passes MIDQ_SEED on, to try inputs that nothing was tuned to. */
#ifndef BENCH_SEED
#define BENCH_SEED 2463534242u
#endif

/* Prints total / count to one decimal, without floating point. */
static inline void report(const char *work, const char *contender, uint64_t total, uint32_t count) {
    unsigned long tenths = (unsigned long)((total * 10 + count / 2) / count);
    printf("%s|%s|%lu.%lu\n", work, contender, tenths / 10, tenths % 10);
}

/* Bell-shaped 12-bit noise. */
static inline int16_t next_reading(uint32_t *state) {
    uint32_t a = next_random(state), b = next_random(state);
    return (int16_t)((a & 1023) + (a >> 22) + (b & 1023) + (b >> 22));
}

/* Bell-shaped floats of both signs, with few ties. */
static inline float next_float(uint32_t *state) {
    int32_t coarse = next_reading(state) - 2046;
    return (float)(coarse * 4096 + (int32_t)(next_random(state) >> 20)) * (1.0f / 1048576.0f);
}
