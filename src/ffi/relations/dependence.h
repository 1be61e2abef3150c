/* How many doubles midq_dependence_fit needs, for this many classes and scores of x. */
#define MIDQ_DEPENDENCE_LEN(classes, order) ((size_t)(classes) * ((order) + 2) + ((order) + 1) * ((order) + 3))
