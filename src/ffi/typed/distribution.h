/* The storage that midq_T_distribution_from_counts and _from_weights need for this many pairs. */
#define MIDQ_T_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
#define MIDQ_T_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
