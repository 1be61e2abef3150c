/* The storage that a window of this width needs, given the size of one element. */
#define MIDQ_WINDOW_BYTES(width, size) (16 + (2 * (size_t)(width) + ((width) > 1024 ? 256 : 0)) * (size))
