/* Sends standard output to the serial port of an AVR. avr-libc supplies the start-up code. */
#include <avr/io.h>
#include <stdio.h>

static int transmit(char byte, FILE *stream) {
    (void)stream;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
    return 0;
}

__attribute__((constructor)) static void open_serial_port(void) {
    static FILE serial = FDEV_SETUP_STREAM(transmit, NULL, _FDEV_SETUP_WRITE);
    UCSR0B = _BV(TXEN0);
    stdout = &serial;
}
