/* Summarises a file that has a number on each line: cargo xtask demo [FILE] */
#include "../common/recording.h"
#include "../common/report.h"

int main(int argc, char **argv) {
    if (argc > 2) {
        fprintf(stderr, "usage: %s [FILE]\n", argv[0]);
        return EXIT_FAILURE;
    }
    recording source;
    recording_open(&source, argc == 2 ? argv[1] : "examples/data/synthetic.txt");

    double *readings = NULL, value;
    size_t count = 0, capacity = 0;
    while (recording_next(&source, &value)) {
        if (count == capacity) {
            capacity = 2 * capacity + 1024;
            readings = realloc(readings, capacity * sizeof *readings);
            if (!readings) recording_reject(&source, "does not fit in memory");
        }
        readings[count++] = value;
    }
    report(readings, count);
    free(readings);
    return EXIT_SUCCESS;
}
