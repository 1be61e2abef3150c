/* Start-up and the instruction counter for QEMU's Cortex-M boards. */
#include "board.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef void (*handler)(void);

extern char data_start[], data_end[], data_load[], bss_start[], bss_end[], stack_top[];
extern handler constructors_start[], constructors_end[];
extern int main(void);
extern void initialise_monitor_handles(void);

#define REG(address) (*(volatile uint32_t *)(address))
#define CCR REG(0xE000ED14)
#define CPACR REG(0xE000ED88)
#define SYST_CSR REG(0xE000E010)
#define SYST_RVR REG(0xE000E014)
#define SYST_CVR REG(0xE000E018)
#define SYST_PERIOD 0xFFFFFFu

/* Under -mno-unaligned-access, such an access is a fault, except in newlib's printf, which makes one. */
#if __ARM_ARCH_ISA_THUMB == 2 && !defined(__ARM_FEATURE_UNALIGNED)
#define UNALIGN_TRP (1u << 3)

int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CCR &= ~UNALIGN_TRP;
    const int written = vprintf(format, arguments);
    CCR |= UNALIGN_TRP;
    va_end(arguments);
    return written;
}

/* So does its memcpy. The volatile keeps the compiler from calling that here. */
void *memcpy(void *to, const void *from, size_t len) {
    for (size_t i = 0; i < len; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}
#endif

static volatile uint32_t wraps;

static void tick(void) { wraps++; }

static void fault(void) {
    static const char message[] = "hard fault\n";
    (void)!write(STDOUT_FILENO, message, sizeof message - 1);
    _Exit(70);
}

void reset(void) {
#ifdef __ARM_FP
    CPACR |= 0xFu << 20;
    __asm volatile("dsb; isb");
#endif
#ifdef UNALIGN_TRP
    CCR |= UNALIGN_TRP;
#endif
    memcpy(data_start, data_load, (size_t)(data_end - data_start));
    memset(bss_start, 0, (size_t)(bss_end - bss_start));
    SYST_RVR = SYST_PERIOD;
    SYST_CVR = 0;
    SYST_CSR = 7; /* Count the processor's clock, and interrupt at each wrap. */
    while (SYST_CVR == 0) {}
    initialise_monitor_handles();
    for (handler *constructor = constructors_start; constructor < constructors_end; constructor++) (*constructor)();
    exit(main());
}

__attribute__((section(".vectors"), used)) static void *const vectors[16] = {
    stack_top, reset, fault, fault, fault, fault, fault, [15] = tick};

/* Under QEMU's -icount shift=0, an instruction takes 1 ns of the board's time. */
uint64_t board_instructions(void) {
    uint32_t high, low;
    do {
        high = wraps;
        low = SYST_CVR;
    } while (high != wraps);
    return (((uint64_t)high << 24) + (SYST_PERIOD - low)) * 1000 / BOARD_MHZ;
}
