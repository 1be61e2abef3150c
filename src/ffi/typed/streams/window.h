/* The storage that a window of this width needs. */
#define MIDQ_T_WINDOW_BYTES(width) MIDQ_WINDOW_BYTES(width, sizeof(Elem))
