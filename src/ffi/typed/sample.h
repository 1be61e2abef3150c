/* The storage that a sample of this capacity needs. */
#define MIDQ_T_SAMPLE_BYTES(capacity) (24 + (size_t)(capacity) * sizeof(Elem))
