// All that is outside the processor lives in Python. This is its stand-in, and stamps each
// event with the nanoseconds since power-up.
import { ask, encode, tell } from "./link.mjs";

export class Rig {
  constructor(now) {
    this.now = now;
    this.answering = new Set();
    this.busNanos = 0;
    this.busFreeAt = 0;
    this.spi = null; // bytes gathered since the last event of another kind
  }

  /** Chips come and go only between slices, so an acknowledgement needs no round trip. */
  setAnswering(places) {
    this.answering = new Set(places.map(key));
  }

  answers(place) {
    return this.answering.has(key(place));
  }

  busUsed(nanos) {
    this.busNanos += nanos;
    this.busFreeAt = this.now() + nanos;
  }

  i2cWrite(place, bytes) {
    this.send(tell, "i2c_write", ...place, encode(bytes));
  }

  /** Begin a read. Gives its first byte, or null if nothing answers. */
  i2cRead(place) {
    return this.send(ask, "i2c_read", ...place);
  }

  i2cReadOn(place) {
    return this.send(ask, "i2c_read_on", ...place);
  }

  spiWrite(bus, byte) {
    if (this.spi?.bus !== bus) {
      this.flushSPI();
      this.spi = { bus, pins: bus(), bytes: [], time: 0 };
    }
    this.spi.bytes.push(byte);
    this.spi.time = this.now();
  }

  drive(pin, level) {
    this.send(tell, "drive", pin, level);
  }

  pulse(pin, hertz) {
    this.send(tell, "pulse", pin, hertz);
  }

  print(bytes) {
    this.send(tell, "print", encode(bytes));
  }

  nvmChanged(bytes) {
    this.send(tell, "nvm", encode(bytes));
  }

  wasReset() {
    this.send(tell, "reset");
  }

  /** End a slice. Gives the orders for the next. */
  pause() {
    return this.send(ask, "pause", this.busNanos);
  }

  send(how, kind, ...details) {
    this.flushSPI();
    return how(kind, this.now(), ...details);
  }

  flushSPI() {
    if (this.spi) tell("spi_write", this.spi.time, ...this.spi.pins, encode(this.spi.bytes));
    this.spi = null;
  }
}

const key = ([scl, sda, address]) => (scl << 16) | (sda << 8) | address;
