/* The instruction counter for QEMU's RISC-V board. picolibc supplies the start-up code. */
#include "board.h"

/* csrr, spelled out so that it assembles without the Zicsr extension in -march. */
#define READ_COUNTER(number, into) __asm volatile(".insn i 0x73, 2, %0, x0, " #number " - 0x1000" : "=r"(into))

uint64_t board_instructions(void) {
    uint32_t high, low, again;
    do {
        READ_COUNTER(0xB82, high); /* minstreth */
        READ_COUNTER(0xB02, low);  /* minstret */
        READ_COUNTER(0xB82, again);
    } while (high != again);
    return (uint64_t)high << 32 | low;
}
