/* Asks a compiler which of midq's libraries suits it. This file never compiles: the error is the answer, which is
 * either a Rust target or, if it has spaces, a description of something that midq has no library for. */
#if defined(__APPLE__) || defined(_WIN32)
#  error "compiles for: macOS or Windows"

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

#else
#  error "compiles for: a processor other than Cortex-M and RV32, without Linux"
#endif
