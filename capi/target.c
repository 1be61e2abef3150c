/* Asks a compiler which of midq's libraries suits it. This file never compiles: the error is the answer, which is
 * either a Rust target or, if it has spaces, a description of something that midq has no library for. */
#if defined(__APPLE__) && defined(__aarch64__)
#  error "compiles for: aarch64-apple-darwin"
#elif defined(__APPLE__) && defined(__x86_64__)
#  error "compiles for: x86_64-apple-darwin"

#elif defined(_WIN32)
#  if defined(__MINGW32__) && defined(__x86_64__)
#    error "compiles for: x86_64-pc-windows-gnu"
#  elif defined(_MSC_VER) && defined(_M_X64)
#    error "compiles for: x86_64-pc-windows-msvc"
#  elif defined(_MSC_VER) && defined(_M_ARM64)
#    error "compiles for: aarch64-pc-windows-msvc"
#  else
#    error "compiles for: another kind of Windows"
#  endif

#elif defined(__linux__)
#  include <features.h>
#  if defined(__GLIBC__) && defined(__x86_64__) && defined(__LP64__)
#    error "compiles for: x86_64-unknown-linux-gnu"
#  elif defined(__GLIBC__) && defined(__AARCH64EL__) && defined(__LP64__)
#    error "compiles for: aarch64-unknown-linux-gnu"
#  elif defined(__GLIBC__) && defined(__i386__)
#    error "compiles for: i686-unknown-linux-gnu"
#  else
#    error "compiles for: another kind of Linux"
#  endif

#elif defined(__arm__)
#  if !defined(__ARM_ARCH_PROFILE) || __ARM_ARCH_PROFILE != 'M'
#    error "compiles for: an Arm processor that is not a Cortex-M"
#  elif defined(__ARM_BIG_ENDIAN)
#    error "compiles for: a big-endian Cortex-M"
#  elif defined(__ARM_PCS_VFP) && !defined(__ARM_FP)
#    error "compiles for: the hard-float ABI with no FPU"
#  elif defined(__ARM_PCS_VFP) && __ARM_ARCH >= 8
#    error "compiles for: thumbv8m.main-none-eabihf"
#  elif defined(__ARM_PCS_VFP)
#    error "compiles for: thumbv7em-none-eabihf"
#  elif __ARM_ARCH_ISA_THUMB == 1
#    error "compiles for: thumbv6m-none-eabi"
#  elif __ARM_ARCH >= 8
#    error "compiles for: thumbv8m.main-none-eabi"
#  elif defined(__ARM_FEATURE_DSP)
#    error "compiles for: thumbv7em-none-eabi"
#  else
#    error "compiles for: thumbv7m-none-eabi"
#  endif

#elif defined(__riscv)
#  if __riscv_xlen != 32
#    error "compiles for: 64-bit RISC-V"
#  elif defined(__riscv_abi_rve) || !defined(__riscv_div) || !(defined(__riscv_compressed) || defined(__riscv_zca))
#    error "compiles for: a RISC-V processor with less than RV32IMC"
#  elif defined(__riscv_float_abi_soft) && defined(__riscv_atomic)
#    error "compiles for: riscv32imac-unknown-none-elf"
#  elif defined(__riscv_float_abi_soft)
#    error "compiles for: riscv32imc-unknown-none-elf"
#  elif defined(__riscv_float_abi_single) && defined(__riscv_atomic)
#    error "compiles for: riscv32imafc-unknown-none-elf"
#  else
#    error "compiles for: RISC-V with the ilp32d ABI, or ilp32f without atomics"
#  endif

#elif defined(__AVR__)
#  if __AVR_ARCH__ == 5 || __AVR_ARCH__ == 51
#    error "compiles for: avr-none"
#  else
#    error "compiles for: an AVR outside the avr5 family"
#  endif

/* No predefined macro names an Xtensa chip, so the caller takes it from the compiler's own name. */
#elif defined(__XTENSA__)
#  if defined(MIDQ_CHIP_esp32)
#    error "compiles for: xtensa-esp32-none-elf"
#  elif defined(MIDQ_CHIP_esp32s3)
#    error "compiles for: xtensa-esp32s3-none-elf"
#  else
#    error "compiles for: an Xtensa other than the ESP32 and S3"
#  endif

#else
#  error "compiles for: a processor other than Cortex-M, RV32, AVR and Xtensa, with no operating system"
#endif
