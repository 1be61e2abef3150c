/* Start-up and standard output for QEMU's Xtensa simulator, which loads the image into zeroed RAM. */
#include <stdio.h>
#include <stdlib.h>

enum { SIMCALL_EXIT = 1, SIMCALL_WRITE = 4 };

extern int main(void);

static void simcall(int number, int first, const void *second, int third) {
    register int a2 __asm("a2") = number, a3 __asm("a3") = first, a5 __asm("a5") = third;
    register const void *a4 __asm("a4") = second;
    __asm volatile("simcall" : "+r"(a2), "+r"(a3) : "r"(a4), "r"(a5) : "memory");
}

static int put(char byte, FILE *stream) {
    (void)stream;
    simcall(SIMCALL_WRITE, 1, &byte, 1);
    return byte;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE *const stdout = &console;

void exit(int status) {
    for (;;) simcall(SIMCALL_EXIT, status, NULL, 0);
}

void abort(void) { exit(EXIT_FAILURE); }

/* The test build has overflow checks, which lead here. */
void a_panic_is_reachable(void) { exit(EXIT_FAILURE); }

__attribute__((used)) static void run(void) { exit(main()); }

__asm(".section .text.start, \"ax\"\n.literal_position\n.global _start\n.align 4\n_start: movi a1, stack_top\ncall0 run\n.previous");
