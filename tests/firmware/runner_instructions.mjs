// Runs every 16-bit opcode through sprint.mjs and through rp2040js, from the same states.
// Usage: node runner_instructions.mjs RP2040JS_FOLDER NODE_FOLDER
import { pathToFileURL } from "node:url";

const load = (name) => import(pathToFileURL(`${process.argv[3]}/${name}.mjs`));
const { RP2040 } = await load("rp2040js");
const { shareMemory } = await load("memory");
const { sprint } = await load("sprint");

let seed = 1;
const random = () => ((seed ^= seed << 13), (seed ^= seed >>> 17), (seed ^= seed << 5), seed >>> 0);
const pick = (choices) => choices[random() % choices.length];
const RAM = 0x20000000;
const USED = 2048; // bytes of RAM that the addresses below can reach
const VALUES = [
  random,
  () => pick([0, 1, 31, 32, 33, 255, 256, 0x7fffffff, 0x80000000, 0xffffffff, 0x40054028]),
  () => random() % 32,
  () => RAM + 4 * (random() % 128),
  () => RAM + (random() % 512),
];

const [plain, fast] = [new RP2040(), new RP2040()];
shareMemory(fast);
for (const mcu of [plain, fast]) {
  mcu.bootrom.fill(0x12345678);
  mcu.logger = { warn() {}, error() {} };
}
for (let i = 0; i < USED; i++) plain.sram[i] = fast.sram[i] = plain.flash[i] = fast.flash[i] = random();
const registers = new Int32Array(fast.core.registers.buffer);
const state = ({ core }) => `${core.registers} ${core.APSR} ${core.cycles}`;
const ram = ({ sram }) => sram.subarray(0, USED);

let compared = 0;
const differing = new Set();
for (let opcode = 0; opcode < 0x10000; opcode++) {
  for (let round = 0; round < 8; round++) {
    const values = Array.from({ length: 16 }, () => pick(VALUES)());
    values[13] = RAM + 64 + 4 * (random() % 64);
    values[15] = 0x10000100 + 2 * (random() % 2);
    const [flags, next] = [random(), random() | 0xd000];
    for (const mcu of [plain, fast]) {
      mcu.core.registers.set(values);
      mcu.core.APSR = flags;
      mcu.core.cycles = 0;
      mcu.flashView.setUint32(values[15] & 0xffff, opcode | (next << 16), true);
    }
    const before = state(fast);
    const cycles = sprint(fast.core, registers, 1, false);
    if (cycles) compared++;
    const same = cycles
      ? plain.core.executeInstruction() === cycles && state(plain) === state(fast)
      : state(fast) === before;
    if (!same || Buffer.compare(ram(plain), ram(fast))) {
      differing.add(opcode.toString(16));
      ram(fast).set(ram(plain));
    }
  }
}
console.log(JSON.stringify({ compared, differing: [...differing].slice(0, 20) }));
