/* Arduino compiles this file only if it cannot link one of the archives beside it. */
#error "midq has no archive for this board, or the board's core lacks compiler.libraries.ldflags. See midq's README.md."
#include "../target.c"
