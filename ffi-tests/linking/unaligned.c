/* Shows that the boards trap an unaligned access, as the C tests rely on. */
#include <stdint.h>

int main(void) {
    static uint32_t words[2];
    uint32_t word;
    __asm volatile("ldr %0, [%1]" : "=r"(word) : "r"((char *)words + 1) : "memory");
    return (int)word;
}
