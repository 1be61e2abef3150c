/* Assertions for the C tests, which also run on boards with 16 KB of RAM and no printf for floats. */
#pragma once
#include <midq.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline void check_at(int holds, const char *text, int line) {
    if (!holds) {
        printf("line %d: failed: %s\n", line, text);
        exit(1);
    }
}

static inline void check_status_at(midq_status actual, midq_status expected, int line) {
    if (actual != expected) {
        printf("line %d: \"%s\", not \"%s\"\n", line, midq_status_message(actual), midq_status_message(expected));
        exit(1);
    }
}

static inline int is_near(double actual, double expected, double tolerance) {
    return actual == expected || (actual - expected <= tolerance && expected - actual <= tolerance);
}

#define CHECK(condition) check_at((condition), #condition, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance) CHECK(is_near((actual), (expected), (tolerance)))
#define CHECK_STATUS(call, expected) check_status_at((call), (expected), __LINE__)
#define CHECK_OK(call) CHECK_STATUS(call, MIDQ_OK)

/* Prints a result's bits. Every board's output must equal the host's. */
static inline void show(const char *name, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    printf("%s %08lx%08lx\n", name, (unsigned long)(bits >> 32), (unsigned long)(bits & 0xffffffffu));
}

/* Marsaglia's xorshift; the state is any seed but zero. */
static inline uint32_t next_random(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}
