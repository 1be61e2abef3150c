/* How many elements of scratch midq_T_sort_with_scratch can use. */
#define MIDQ_SORT_SCRATCH_LEN(len) ((size_t)(len) + 256)
