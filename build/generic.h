#if !defined(__cplusplus) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L

/* Two of int, long and long long have the same size, and which of them is int32_t or int64_t differs between
 * compilers. MIDQ_FIXED_ gives an array of any of them its fixed-width type, and leaves other pointers alone. */
#define MIDQ_RETYPE_(p, from, to) from *: (to *)(uintptr_t)(p), const from *: (const to *)(uintptr_t)(p)
#define MIDQ_SIGNS_(p, from, bits) MIDQ_RETYPE_(p, from, int##bits##_t), MIDQ_RETYPE_(p, unsigned from, uint##bits##_t)
#if UINTPTR_MAX > UINT32_MAX && !defined(_WIN32)
#define MIDQ_LONG_(p) MIDQ_SIGNS_(p, long, 64)
#else
#define MIDQ_LONG_(p) MIDQ_SIGNS_(p, long, 32)
#endif
#define MIDQ_FIXED_(p) \
    _Generic((p), MIDQ_SIGNS_(p, int, 32), MIDQ_LONG_(p), MIDQ_SIGNS_(p, long long, 64), default: (p))

/* What a parameter accepts, for one element type. */
#define MIDQ_ARRAY_(prefix, T, object, name) T *: prefix##name
#define MIDQ_CONST_ARRAY_(prefix, T, object, name) T *: prefix##name, const T *: prefix##name
#define MIDQ_OBJECT_(prefix, T, object, name) prefix##object *: prefix##name
#define MIDQ_CONST_OBJECT_(prefix, T, object, name) prefix##object *: prefix##name, const prefix##object *: prefix##name
#define MIDQ_HANDLE_(prefix, T, object, name) prefix##object **: prefix##name
