/* The storage of a summary that holds this many distinct values exactly. */
#define MIDQ_T_SUMMARY_BYTES(capacity) (32 + (size_t)(capacity) * (sizeof(Elem) == 8 ? 16 : 12))
/* A budget in which any summary with this much storage is encoded without loss. */
#define MIDQ_T_SUMMARY_ENCODED_BYTES(storage_bytes) \
    (48 + ((size_t)(storage_bytes) - 32) / (sizeof(Elem) == 8 ? 16 : 12) * (sizeof(Elem) + 14))
/* The storage of a rolling summary that gives each of its periods this many bytes, or a few more. */
#define MIDQ_T_ROLLING_BYTES(periods, period_bytes) \
    (24 + 2 * (MIDQ_T_SUMMARY_BYTES(8) + (size_t)(periods) * (size_t)(period_bytes)))
