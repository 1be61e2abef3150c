/* The stack gauge. Neither function may have a frame of its own, so both are optimised leaves. */
#include "board.h"

#define PAINT 0xA5C3F00Du
#define PAINT_BYTES 8192

#ifdef __riscv
extern char __heap_start[];
#define STATICS_END __heap_start
#define READ_STACK_POINTER "mv %0, sp"
#else
extern char end[];
#define STATICS_END end
#define READ_STACK_POINTER "mov %0, sp"
#endif
/* The C library keeps its streams and their buffers on a heap above the statics. */
#define HEAP_BYTES 2048

static volatile uint32_t *volatile top, *volatile bottom;

__attribute__((noinline)) void board_stack_paint(void) {
    uintptr_t limit;
    __asm volatile(READ_STACK_POINTER : "=r"(limit));
    top = (uint32_t *)limit;
    limit -= PAINT_BYTES;
    if (limit < (uintptr_t)STATICS_END + HEAP_BYTES) limit = (uintptr_t)STATICS_END + HEAP_BYTES;
    bottom = (uint32_t *)limit;
    for (volatile uint32_t *word = bottom; word < top; word++) *word = PAINT;
}

uint32_t board_stack_used(void) {
    volatile uint32_t *word = bottom;
    while (word < top && *word == PAINT) word++;
    return (uint32_t)((uintptr_t)top - (uintptr_t)word);
}
