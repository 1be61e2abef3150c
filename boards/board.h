/* An instruction counter and a stack gauge for the emulated boards. */
#pragma once
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Instructions executed so far: exact on RISC-V, and to within 64 on Cortex-M. */
uint64_t board_instructions(void);

/* Paints the 8 KB of stack below the caller's frame, or all that is free if that is less. */
void board_stack_paint(void);

/* How many of the painted bytes have been used since. */
uint32_t board_stack_used(void);

#ifdef __cplusplus
}
#endif
