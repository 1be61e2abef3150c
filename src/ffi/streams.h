/* The storage that a window of this width needs, given the size of one element. */
#define MIDQ_WINDOW_BYTES(width, size) (16 + (2 * (size_t)(width) + ((width) > 4096 ? 256 : 0)) * (size))

/* How many uint64_t of scratch a filter of this width can use. */
#define MIDQ_WINDOW_SCRATCH_LEN(width) ((width) > 512 ? 9 * (size_t)(width) : 0)
