/* The alignment that suits all storage. */
#define MIDQ_ALIGN 8

/* Declares an aligned array of at least this many bytes: static MIDQ_STORAGE(name, 1024); */
#define MIDQ_STORAGE(name, bytes) uint64_t name[((bytes) + 7) / 8]
