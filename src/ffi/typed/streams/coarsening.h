/* The storage of a coarsening that keeps this many values: at most the count over the stride. */
#define MIDQ_T_COARSENING_BYTES(kept) (48 + (size_t)(kept) * sizeof(Elem))
