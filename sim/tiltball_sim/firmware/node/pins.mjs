// The level on each pin. rp2040js leaves that to its user, even for the pin's own pull-up.
import { GPIOPinState } from "./rp2040js.mjs";

const FUNCTION_PWM = 4;
const PWM_ENABLED = 1;

export class Pins {
  /**
   * `driven(number, level)` hears of each change of an output; null is a pin let go.
   * `pulsed(number, hertz)` hears of each change of a pin's wave; 0 is none.
   */
  constructor(mcu, driven, pulsed) {
    this.mcu = mcu;
    this.gpio = mcu.gpio;
    this.driven = driven;
    this.pulsed = pulsed;
    this.frequencies = this.gpio.map(() => 0);
    this.outputs = this.gpio.map(() => null);
    this.outside = [];
    this.heldLow = new Set();
    this.listeners = this.gpio.map(() => []);
    for (const pin of this.gpio) pin.addListener(() => this.settle(pin.index));
    // A wave that stops while it is low has no edge to tell of that.
    for (const channel of mcu.pwm.channels) {
      const write = channel.writeRegister.bind(channel);
      channel.writeRegister = (offset, value) => {
        write(offset, value);
        for (const pin of this.gpio) this.settle(pin.index);
      };
    }
  }

  /** Set the level that buttons and resistors put on each pin; null where there is none. */
  setOutside(levels) {
    this.outside = levels;
    for (const pin of this.gpio) this.settle(pin.index);
  }

  /** Pull a pin down as an open-drain chip does, or let go of it. */
  holdLow(number, held) {
    if (held) this.heldLow.add(number);
    else this.heldLow.delete(number);
    this.settle(number);
  }

  level(number) {
    return this.gpio[number].rawInputValue;
  }

  onChange(number, listener) {
    this.listeners[number].push(listener);
  }

  /** The number of the first pin that is switched to a peripheral and passes `test`, or -1. */
  find(peripheral, test) {
    return this.gpio.findIndex((pin) => pin.functionSelect === peripheral && test(pin.index));
  }

  settle(number) {
    const pin = this.gpio[number];
    const output = this.output(pin);
    if (output !== this.outputs[number]) {
      this.outputs[number] = output;
      this.driven(number, output);
    }
    const frequency = this.frequency(pin);
    if (frequency !== this.frequencies[number]) {
      this.frequencies[number] = frequency;
      this.pulsed(number, frequency);
    }
    const pulledUp = this.outside[number] ?? pin.value === GPIOPinState.InputPullUp;
    const level = output ?? (pulledUp && !this.heldLow.has(number));
    if (level === pin.rawInputValue) return;
    pin.setInputValue(level);
    for (const listener of this.listeners[number]) listener(level);
  }

  frequency(pin) {
    if (pin.functionSelect !== FUNCTION_PWM) return 0;
    const { cc, csr, div, top } = this.mcu.pwm.channels[(pin.index >> 1) % 8];
    const high = pin.index % 2 ? cc >>> 16 : cc & 0xffff;
    return csr & PWM_ENABLED && high && high <= top ? (16 * this.mcu.clkSys) / div / (top + 1) : 0;
  }

  // A pulsing pin counts as high at any duty above zero, as a backlight or an LED looks lit.
  output(pin) {
    if (pin.functionSelect !== FUNCTION_PWM) return pin.outputEnable ? pin.outputValue : null;
    const { cc } = this.mcu.pwm.channels[(pin.index >> 1) % 8];
    return (pin.index % 2 ? cc >>> 16 : cc & 0xffff) > 0;
  }
}
