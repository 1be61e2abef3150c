#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Hosts have the functions that need an operating system; firmware archives do not. */
#if !defined(MIDQ_HOSTED) && (defined(__linux__) || defined(__APPLE__) || defined(_WIN32) || defined(__unix__))
#define MIDQ_HOSTED 1
#endif

/* bindgen, which reads with Clang, skips a macro that has a type, and takes these instead.
 * C and C++ never use them: the topics define a macro of each name. */
#ifdef __clang__
