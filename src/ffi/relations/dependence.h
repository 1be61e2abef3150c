/* The storage that midq_T_scores needs for this many rows. */
#define MIDQ_SCORES_BYTES(len) ((size_t)(len) * 8)

/* The storage that midq_dependence_fit needs, for this many classes and scores of x. */
#define MIDQ_DEPENDENCE_BYTES(classes, order) (((size_t)(classes) * ((order) + 2) + ((order) + 1) * ((order) + 3)) * 8)
