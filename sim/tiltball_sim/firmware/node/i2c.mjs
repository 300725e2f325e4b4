// The I2C buses: their timing, and their transfers handed to the chips in Python.
import { I2CMode } from "./rp2040js.mjs";
import { PollingLoop } from "./waits.mjs";

const FUNCTION_I2C = 3;
const RESETS = 0x4000c;
const RESET_I2C0 = 3;
const IC_RAW_INTR_STAT = 0x34;
const TX_EMPTY = 1 << 4;

/** `buses` are the [scl, sda] that have chips. A chip's place is [scl, sda, address]. */
export function attachI2C(mcu, pins, buses, rig) {
  mcu.i2c.forEach((controller, index) => {
    const pin = (role) => pins.find(FUNCTION_I2C, (number) => number % 4 === 2 * index + role);
    driveController(mcu, controller, () => [pin(1), pin(0)], rig);
  });
  for (const bus of buses) answerProbes(mcu, pins, bus, rig);

  // rp2040js resets no peripheral, and a controller that looks enabled cannot be used again.
  const resets = mcu.peripherals[RESETS];
  const { writeUint32 } = resets;
  resets.writeUint32 = (offset, value) => {
    writeUint32.call(resets, offset, value);
    mcu.i2c.forEach((controller, index) => {
      if (resets.reset & (1 << (RESET_I2C0 + index))) controller.enable = controller.intRaw = 0;
    });
  };
}

function driveController(mcu, i2c, bus, rig) {
  const { clock } = mcu;
  let place = null;
  let written = null; // the bytes so far, during a write
  let firstByte = null; // of a read: fetched with the address, which fails if there is none
  let shiftingUntil = 0;
  let next = null;
  const alarm = clock.createAlarm(() => next());
  const nanos = (bits) => (bits * (i2c.sclHighPeriod + i2c.sclLowPeriod) * 1e9) / mcu.clkSys;
  const after = (bits, action) => {
    next = action;
    rig.busUsed(nanos(bits));
    alarm.schedule(nanos(bits));
  };
  const endWrite = () => {
    if (written) rig.i2cWrite(place, written);
    written = null;
  };
  // A refusal empties the queue, and the firmware waits to hear of that.
  const acknowledge = (complete, acknowledged) => {
    complete.call(i2c, acknowledged);
    if (!acknowledged) i2c.setInterrupts(TX_EMPTY);
  };

  i2c.onStart = () => {
    endWrite();
    after(1, () => i2c.completeStart());
  };
  i2c.onConnect = (address, mode) =>
    after(9, () => {
      place = [...bus(), address];
      if (mode === I2CMode.Write) written = [];
      else firstByte = rig.i2cRead(place);
      acknowledge(i2c.completeConnect, written ? rig.answers(place) : firstByte !== null);
    });
  i2c.onWriteByte = (byte) => {
    shiftingUntil = clock.nanos + nanos(8);
    written.push(byte);
    after(9, () => acknowledge(i2c.completeWrite, rig.answers(place)));
  };
  i2c.onReadByte = () =>
    after(9, () => i2c.completeRead(i2c.firstByte ? firstByte : rig.i2cReadOn(place)));
  i2c.onStop = () => {
    endWrite();
    after(1, () => i2c.completeStop());
  };

  const loop = new PollingLoop(mcu);
  const { readUint32, writeUint32 } = i2c;
  i2c.writeUint32 = (offset, value) => {
    loop.forget();
    writeUint32.call(i2c, offset, value);
  };
  i2c.readUint32 = (offset) => {
    const value = readUint32.call(i2c, offset);
    if (offset !== IC_RAW_INTR_STAT || !i2c.busy) return value;
    // The firmware asks to be told TX_EMPTY when a byte has gone out; rp2040js tells it early.
    if (clock.nanos >= shiftingUntil) {
      loop.polled(value, Infinity);
      return value;
    }
    loop.polled(value & ~TX_EMPTY, shiftingUntil);
    return value & ~TX_EMPTY;
  };
}

// The controller cannot send an address alone, so CircuitPython probes by toggling the pins.
function answerProbes(mcu, pins, [scl, sda], rig) {
  let bits = -1; // clock pulses since the start condition; -1 while the bus is free
  let byte = 0;
  let started = 0;
  pins.onChange(sda, (high) => {
    if (!pins.level(scl)) return;
    if (high && bits > 8) rig.busUsed(mcu.clock.nanos - started);
    bits = high ? -1 : 0;
    byte = 0;
    started = mcu.clock.nanos;
  });
  pins.onChange(scl, (high) => {
    if (bits < 0) return;
    if (high) {
      if (++bits <= 8) byte = (byte << 1) | pins.level(sda);
      return;
    }
    const place = [scl, sda, byte >> 1];
    if (bits === 8) rig.i2cWrite(place, []);
    pins.holdLow(sda, bits === 8 && rig.answers(place));
  });
}
