// A C64 control port for an Arduino Uno or Nano. It reads a joystick, times a 1351 mouse as the SID does, and sends
// `db9` frames at 115200 baud. docs/manual/build-an-adapter.md has the wiring.
//
//   DB9 pin   1   2   3   4   6   9 (POT X)   5 (POT Y)
//   Arduino   D2  D3  D4  D5  D6  D8          D9
//
// Interrupts stay off, and so Serial cannot be used: one interrupt would shift an edge by a whole mouse position.

#if !defined(__AVR_ATmega328P__) || F_CPU != 16000000L
#error "This sketch needs an ATmega328P at 16 MHz: an Uno R3 or a classic Nano."
#endif

const uint8_t SWITCHES = 0b01111100;  // on port D
const uint8_t POT_X = _BV(PB0);       // timer 1's capture input
const uint8_t POT_Y = _BV(PB1);
const uint8_t NO_SIGNAL = 0xFF;

const uint16_t TICKS_PER_US = 16;
const uint16_t CYCLE = 512 * TICKS_PER_US;
const uint16_t HALF_CYCLE = CYCLE / 2;
const uint8_t CYCLES_PER_FRAME = 8;

char frame[] = ":PPXXYYCC\n";
const char *unsent = "";

void putHex(char *place, uint8_t value) {
  place[0] = "0123456789ABCDEF"[value >> 4];
  place[1] = "0123456789ABCDEF"[value & 15];
}

void startFrame(uint8_t x, uint8_t y) {
  uint8_t pins = (~PIND & SWITCHES) >> 2;
  putHex(frame + 1, pins);
  putHex(frame + 3, x);
  putHex(frame + 5, y);
  putHex(frame + 7, -(pins + x + y));
  unsent = frame;
}

// A frame carries the earliest rise of its cycles. Single readings of a mouse at rest can span three values, which is
// wider than the driver's dead band, and the pointer would tremble.
uint8_t earliest(uint8_t soFar, uint16_t ticks) {
  uint8_t reading = ticks >= HALF_CYCLE ? (ticks - HALF_CYCLE) / TICKS_PER_US : NO_SIGNAL;
  return min(soFar, reading);
}

void setup() {
  noInterrupts();
  PORTD |= SWITCHES;  // pull-ups

  UCSR0A = _BV(U2X0);
  UBRR0 = 16;  // 115200 baud
  UCSR0B = _BV(TXEN0);
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UDR0 = '\n';  // simavr shows the transmitter as ready only after a first byte

  TCCR1B = 0;
  TCCR1A = 0;
  TCCR1B = _BV(ICES1) | _BV(WGM12) | _BV(CS10);  // capture rises; count every clock, up to OCR1A
  OCR1A = CYCLE - 1;
  OCR1B = HALF_CYCLE;
  TCNT1 = 0;
}

// The mouse times itself from the moment that the lines are grounded, so nothing may come before that in a cycle.
void loop() {
  uint16_t ticksY = 0;
  uint8_t x = NO_SIGNAL, y = NO_SIGNAL;
  for (uint8_t cycle = 0;; cycle++) {
    loop_until_bit_is_set(TIFR1, OCF1A);
    DDRB = POT_X | POT_Y;
    bool roseX = bit_is_set(TIFR1, ICF1);
    TIFR1 = _BV(OCF1A) | _BV(OCF1B) | _BV(ICF1);

    x = earliest(x, roseX ? ICR1 : 0);
    y = earliest(y, ticksY);
    if (cycle % CYCLES_PER_FRAME == CYCLES_PER_FRAME - 1) {
      startFrame(x, y);
      x = y = NO_SIGNAL;
    }
    while (bit_is_clear(TIFR1, OCF1B)) {
      if (*unsent && bit_is_set(UCSR0A, UDRE0)) UDR0 = *unsent++;
    }

    DDRB = 0;
    while (!(PINB & POT_Y) && bit_is_clear(TIFR1, OCF1A)) {
    }
    ticksY = TCNT1;  // if the line never rose, the count has started again, and this is in the first half
  }
}
