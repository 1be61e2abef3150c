/* One map for the emulated Cortex-M boards. xtask/src/platform.rs defines each board's memories. */
MEMORY {
  FLASH (rx) : ORIGIN = __flash, LENGTH = __flash_size
  RAM (rw) : ORIGIN = __ram, LENGTH = __ram_size
}
ENTRY(reset)
SECTIONS {
  .text : {
    KEEP(*(.vectors)) *(.text*) *(.rodata*) KEEP(*(.init)) KEEP(*(.fini))
    . = ALIGN(4);
    constructors_start = .; KEEP(*(SORT(.init_array.*) .init_array)) constructors_end = .;
  } > FLASH
  .ARM.extab : { *(.ARM.extab*) } > FLASH
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } > FLASH
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  data_load = LOADADDR(.data);
  .bss (NOLOAD) : { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(8); bss_end = .; } > RAM
  end = .;
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
