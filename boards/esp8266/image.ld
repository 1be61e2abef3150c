/* A literal must come before the code that loads it. */
SECTIONS {
  . = 0x60001000;
  .text : { *(.literal .text .literal.* .text.*) }
  .data : { *(.rodata* .data* .bss*) }
  stack_top = ALIGN(16) + 64K;
}
