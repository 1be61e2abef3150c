/* The storage that a median filter of this width needs. */
#define MIDQ_T_MEDIAN_FILTER_BYTES(width) (24 + (3 * (size_t)(width) + 9) * sizeof(Elem))
