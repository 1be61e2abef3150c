ENTRY(_start)
/* A literal must come shortly before the code that loads it, and ld sees to that within one list. */
SECTIONS {
  . = 0x60001000;
  .text : { *(.literal .literal.* .rodata*.literal .text .text.*) }
  .data : { *(.rodata* .data* .bss*) }
  stack_top = ALIGN(16) + 64K;
}
