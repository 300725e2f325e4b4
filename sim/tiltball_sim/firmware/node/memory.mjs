// ROM, flash and RAM as three regions of one buffer, so that an address becomes an index
// without a branch. There is one Pico at a time, and each takes over the same buffer.
const REGION = 2 << 20;
const RAM_START = 0x20000000;
const RAM_SIZE = 264 << 10;
const ROM_SIZE = 16 << 10;
const buffer = new ArrayBuffer(4 * REGION);

export const bytes = new Uint8Array(buffer).fill(0xff); // erased flash, and the gaps, read so
export const halves = new Uint16Array(buffer);
export const words = new Int32Array(buffer);
bytes.fill(0, 2 * REGION, 2 * REGION + RAM_SIZE);

export const indexOf = (address) => ((address >> 7) & 0x600000) | (address & 0x1fffff);

/** Whether an access of `size` bytes is aligned, and is to memory and not to a peripheral. */
export const isReadable = (address, size) => (address & (0xcfe00000 | (size - 1))) === 0;
export const isWritable = (address, size) =>
  address >= RAM_START && address < RAM_START + RAM_SIZE && (address & (size - 1)) === 0;

/** Make rp2040js use this buffer in place of its own. The contents stay as they are. */
export function shareMemory(mcu) {
  mcu.bootrom = new Uint32Array(buffer, 0, ROM_SIZE / 4);
  mcu.flash = new Uint8Array(buffer, REGION, REGION);
  mcu.flash16 = new Uint16Array(buffer, REGION, REGION / 2);
  mcu.flashView = new DataView(buffer, REGION, REGION);
  mcu.sram = new Uint8Array(buffer, 2 * REGION, RAM_SIZE);
  mcu.sramView = new DataView(buffer, 2 * REGION, RAM_SIZE);
}
