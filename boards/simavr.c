/* Runs an AVR image under libsimavr: simavr MCU IMAGE [LINES]
 *
 * The serial port is standard output, and the exit status is main's. An Arduino sketch never ends, so it is stopped
 * after LINES lines. Pin A0 reads what board_analogue_input gives. */
#include "analogue.h"
#include <simavr/avr_adc.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PUSH = 0x920F, CALL = 0x940E, JUMP_TO_ITSELF = 0xCFFF, FIRST_ARGUMENT = 24 };

static FILE *serial;
static long lines_left = -1;

static void transmit(avr_irq_t *irq, uint32_t byte, void *unused) {
    (void)irq, (void)unused;
    fputc((int)byte, serial);
    if (byte == '\n' && --lines_left == 0) exit(EXIT_SUCCESS);
}

static void convert(avr_irq_t *irq, uint32_t channel, void *pin) {
    (void)irq, (void)channel;
    avr_raise_irq(pin, board_analogue_input());
}

int main(int argc, char **argv) {
    /* The library reports its progress on standard output. */
    serial = fdopen(dup(STDOUT_FILENO), "w");
    if (!serial || !freopen("/dev/null", "w", stdout)) return EXIT_FAILURE;
    static elf_firmware_t firmware;
    avr_t *avr = argc < 3 ? NULL : avr_make_mcu_by_name(argv[1]);
    if (!avr || elf_read_firmware(argv[2], &firmware) != 0) {
        fprintf(stderr, "usage: simavr MCU IMAGE [LINES]\n");
        return EXIT_FAILURE;
    }
    if (argc > 3) lines_left = atol(argv[3]);
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = 16000000;
    avr->vcc = avr->avcc = avr->aref = 1023; /* A millivolt is then one step of the converter. */

    uint32_t no_flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), transmit, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), convert,
                            avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0));

    const unsigned statics_end = avr->ioend + firmware.datasize + firmware.bsssize;
    while (avr_run(avr) == cpu_Running) {
        /* The stack pointer is written a byte at a time, but is whole at every push and call. */
        const unsigned stack = avr->data[R_SPH] << 8 | avr->data[R_SPL];
        const unsigned instruction = avr->flash[avr->pc + 1] << 8 | avr->flash[avr->pc];
        const int uses_stack = (instruction & 0xFE0F) == PUSH || (instruction & 0xFE0E) == CALL;
        if (uses_stack && stack <= statics_end) {
            fprintf(stderr, "the stack has reached the statics\n");
            return EXIT_FAILURE;
        }
        /* avr-libc's exit ends in a loop, with the status still in its register. */
        if (instruction == JUMP_TO_ITSELF) return avr->data[FIRST_ARGUMENT];
    }
    fprintf(stderr, "the processor has crashed\n");
    return EXIT_FAILURE;
}
