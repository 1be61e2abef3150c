/* Merges the payloads that examples/firmware/radio.c sends, and prints bounds on the quantiles.
 *
 * Usage: gateway [PAYLOADS [RECORDING]]
 *
 * PAYLOADS has one payload a line, in hexadecimal. Given the RECORDING that they came from, the true
 * quantiles are shown too. With no arguments it uses payloads of the simulated sensor. */
#include <midq.h>
#include <string.h>

#include "../firmware/heartbeat.h"

static const char *const SIMULATED[] = {
    "12e10fcfc546c009486621032f4ef225bddbbfffffddfff2a5e97ffd2d12a6e9ee94a33b6dfeda8db4dd20d6cf5caf6b7008a5",
    "12e10a05f868d901288d8924bd0b30916ef6eeef6efef772337fffe88da5f4dae975ba6db6df236bf78875277ad1435ea0a099",
    "12e10f4fc646cc09486b59412be4cbbbfbfbbfbbf7ffa5f446e97f45a72369b7b914775d3ef72091d99f9e80b6fba3a0319b",
    "12e10f6fc746d009486b5d412f624f77777777f7ff7f4b449b446e8937a236893b5d77d4233fed75d4e4cea0ed3455e33c673c",
    "122963cbf291a9024e0e13e9e6eb90737772d4f6fe6776ab76e4436d7d77baebadf212d2e465ad12c94b194e8593cee8ddbd",
};

static MIDQ_STORAGE(fleet_storage, 16384);
static MIDQ_STORAGE(part_storage, 16384);

static void require(midq_status status) {
    if (status != MIDQ_OK) {
        fprintf(stderr, "gateway: %s\n", midq_status_message(status));
        exit(1);
    }
}

static FILE *open_or_exit(const char *path) {
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        perror(path);
        exit(1);
    }
    return file;
}

static void receive(midq_u16_summary *fleet, const char *hex) {
    uint8_t payload[256];
    size_t len = 0;
    while (len < sizeof payload && 2 * len + 1 < strlen(hex) && sscanf(hex + 2 * len, "%2hhx", &payload[len]) == 1) len++;

    midq_u16_summary *part;
    require(midq_u16_summary_init(part_storage, sizeof part_storage, MIDQ_FOCUS_EVEN, &part));
    require(midq_u16_summary_decode(part, payload, len));
    require(midq_u16_summary_merge(fleet, part));
}

/* The exact distribution of every reading, which only a demonstration has. */
static midq_u16_distribution count_all(heartbeat source) {
    static uint32_t bins[65536];
    for (uint16_t reading; heartbeat_next(&source, &reading);) bins[reading]++;
    midq_u16_distribution all;
    require(midq_u16_distribution_from_histogram(0, bins, 65536, &all));
    return all;
}

int main(int argc, char **argv) {
    midq_u16_summary *fleet;
    require(midq_u16_summary_init(fleet_storage, sizeof fleet_storage, MIDQ_FOCUS_EVEN, &fleet));
    if (argc > 1) {
        FILE *payloads = open_or_exit(argv[1]);
        for (char line[520]; fgets(line, sizeof line, payloads) != NULL;) receive(fleet, line);
        fclose(payloads);
    } else {
        for (size_t i = 0; i < sizeof SIMULATED / sizeof *SIMULATED; i++) receive(fleet, SIMULATED[i]);
    }

    bool has_truth = argc != 2, all_hold = true;
    midq_u16_distribution all = {0};
    if (has_truth) all = count_all((heartbeat){.file = argc > 2 ? open_or_exit(argv[2]) : NULL});

    midq_summary_info info;
    require(midq_u16_summary_info(fleet, &info));
    printf("%llu readings\n   p  estimate  lower  upper  rank error%s\n", (unsigned long long)info.count,
           has_truth ? "   true" : "");
    const double levels[] = {0.01, 0.25, 0.5, 0.75, 0.95, 0.99};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        midq_u16_estimate estimate;
        require(midq_u16_summary_quantile(fleet, levels[i], &estimate));
        printf("%4.2f  %8d  %5d  %5d  %9.2f%%", levels[i], estimate.value, estimate.lower, estimate.upper,
               100 * estimate.rank_error);
        if (has_truth) {
            uint16_t truth;
            require(midq_u16_distribution_quantile_element(&all, levels[i], MIDQ_METHOD_LEFT, &truth));
            all_hold &= estimate.lower <= truth && truth <= estimate.upper;
            printf("  %5d", truth);
        }
        putchar('\n');
    }
    if (!all_hold) fputs("gateway: the payloads did not come from this recording\n", stderr);
    return !all_hold;
}
