// Runs a Pico in slices of time, as _machine.py orders. Usage: node main.mjs RP2040JS_FOLDER
import { decode, receive } from "./link.mjs";
import { Pico } from "./pico.mjs";
import { Rig } from "./rig.mjs";

// A stall begins only on a quiet bus: in mid-transfer it would end in a false timeout.
const QUIET_NANOS = 100e3;

const setup = receive();
const rom = new Uint32Array(Uint8Array.from(decode(setup.rom)).buffer);
let lastReset = 0;
let stalledUntil = 0;
const now = () => lastReset + pico.mcu.clock.nanos;
const rig = new Rig(now);
let pico = new Pico(rom, setup.buses, rig);
pico.mcu.flash.set(decode(setup.code));

function reset() {
  const before = pico;
  lastReset = now();
  stalledUntil = 0;
  pico = new Pico(rom, setup.buses, rig);
  pico.inherit(before);
  rig.wasReset();
}

for (;;) {
  const orders = rig.pause();
  if (orders.reset) reset();
  if (orders.nvm) pico.nvm.set(decode(orders.nvm));
  if (orders.drive) pico.drive.set(decode(orders.drive));
  if (orders.save) pico.storage.save(orders.files ? decode(orders.files) : pico.drive, pico.drive);
  if (orders.stall) stalledUntil = now() + orders.stall;
  rig.setAnswering(orders.answering);
  pico.pins.setOutside(orders.levels);
  pico.console.update(orders.terminal, decode(orders.typed));

  const stallEnd = Math.min(stalledUntil, orders.until);
  pico.stall(stallEnd - lastReset, () => now() > rig.busFreeAt + QUIET_NANOS);
  pico.run(orders.until - lastReset);
  if (pico.wantsReset) reset();
}
