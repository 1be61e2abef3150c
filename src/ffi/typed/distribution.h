/* The storage that midq_T_distribution_from_counts needs for this many pairs. */
#define MIDQ_T_COUNTS_BYTES(pairs) ((size_t)(pairs) * 16)
/* The storage that midq_T_distribution_from_weights needs for this many pairs. */
#define MIDQ_T_WEIGHTS_BYTES(pairs) ((size_t)(pairs) * 32)
