/* Runs the compiled sketch under simavr, with a model of a joystick or a 1351 on its pins.
 *
 *     bench SKETCH.elf < script > serial-line
 *
 * Each line of the script holds the port in one state for some frames. PINS has the bits of a frame's first byte.
 *
 *     FRAMES stick PINS SECOND_BUTTON      a joystick, or a mouse in 1350 mode
 *     FRAMES mouse PINS X Y [LAG]          a 1351 at positions from 0 to 63, whose lines rise LAG / 16 us late
 *
 * It fails if the sketch drives a line high, or strays from the SID's cycle.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { US = 16, NEVER = -1, AT_ONCE = 0, SWITCHES = 0x7C, POTS = 3 };

static avr_t *avr;
static int serial_line, frames_left, closed, lag;
static int rise_us[2] = {NEVER, NEVER};
static avr_cycle_count_t grounded_at;

static void fail(const char *why) {
    fprintf(stderr, "bench: %s\n", why);
    exit(1);
}

static avr_irq_t *pin(char port, int number) { return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), number); }

static avr_ioport_state_t port_state(char port) {
    avr_ioport_state_t state;
    avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE(port), &state);
    return state;
}

/* An open switch reads high only if the sketch has turned its pull-up on. */
static void set_switches(void) {
    avr_ioport_state_t d = port_state('D');
    if (d.ddr & SWITCHES) fail("a switch's pin is an output");
    int levels = d.port & ~(closed << 2);
    for (int number = 2; number <= 6; number++) avr_raise_irq(pin('D', number), levels >> number & 1);
}

static avr_cycle_count_t rise(avr_t *chip, avr_cycle_count_t when, void *line) {
    avr_raise_irq(line, 1);
    return 0;
}

static void expect_since_grounding(int us, int slack_us, const char *why) {
    if (labs((long)(avr->cycle - grounded_at) - us * US) > slack_us * US) fail(why);
}

static void on_direction(avr_irq_t *irq, uint32_t outputs, void *unused) {
    if (port_state('B').port & POTS) fail("a POT line is driven or pulled high");
    if ((outputs & POTS) == POTS) {
        if (grounded_at) expect_since_grounding(512, 1, "the cycle is not 512 us");
        grounded_at = avr->cycle;
        for (int axis = 0; axis < 2; axis++) avr_raise_irq(pin('B', axis), 0);
        set_switches();
    } else if (grounded_at) {
        expect_since_grounding(256, 3, "the lines are not grounded for 256 us");
        for (int axis = 0; axis < 2; axis++) {
            if (rise_us[axis] == NEVER) continue;
            long wait = rise_us[axis] * US + lag + rand() % US - (long)(avr->cycle - grounded_at); /* bit 0 is noise */
            avr_cycle_timer_register(avr, wait > 2 ? wait : 2, rise, pin('B', axis));
        }
    }
}

static void on_byte(avr_irq_t *irq, uint32_t value, void *unused) {
    static char last;
    char byte = value;
    if (write(serial_line, &byte, 1) != 1) fail("the serial line is closed");
    frames_left -= byte == '\n' && last;
    last = byte;
}

static void expect_115200_baud(void) {
    enum { UCSR0A = 0xC0, UBRR0L = 0xC4, DOUBLE_SPEED = 2 };
    long baud = avr->frequency / ((avr->data[UCSR0A] & DOUBLE_SPEED ? 8 : 16) * (avr->data[UBRR0L] + 1));
    if (labs(baud - 115200) > 115200 / 40) fail("the rate is not 115200 baud");
}

static int position_us(int position) { return 320 + (2 * position + 64) % 128; }

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    serial_line = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* simavr chatters on standard output */
    if (argc != 2 || elf_read_firmware(argv[1], &firmware)) fail("usage: bench SKETCH.elf < script > serial-line");
    firmware.frequency = US * 1000000;
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &firmware);

    uint32_t quiet = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &quiet);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_byte, NULL);
    avr_irq_register_notify(pin('B', IOPORT_IRQ_DIRECTION_ALL), on_direction, NULL);

    char line[80], device[8];
    while (fgets(line, sizeof line, stdin)) {
        int a = 0, b = 0;
        lag = 0;
        if (sscanf(line, "%d %7s %d %d %d %d", &frames_left, device, &closed, &a, &b, &lag) < 3) fail("bad script");
        int mouse = !strcmp(device, "mouse");
        rise_us[0] = mouse ? position_us(a) : a ? AT_ONCE : NEVER;
        rise_us[1] = mouse ? position_us(b) : NEVER;
        avr_cycle_count_t limit = avr->cycle + (frames_left + 1) * 4200L * US;
        while (frames_left > 0) {
            if (avr_run(avr) == cpu_Crashed || avr->cycle > limit) fail("no frame every 4 ms");
        }
        expect_115200_baud();
    }
    return 0;
}
