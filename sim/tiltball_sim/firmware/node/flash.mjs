// rp2040js has no flash chip to erase or program, so the boot ROM's two routines for that are
// replaced by breakpoints, and the work is done here.
const FUNCTION_TABLE_POINTER = 0x14;
const BKPT = 0xbe00;
const BX_LR = 0x4770;
const ERASE = 1;
const PROGRAM = 2;

// Typical for the Pico's flash chip: 45 ms a sector of 4096 bytes, 0.4 ms a page of 256.
const ERASE_NANOS_PER_BYTE = 45e6 / 4096;
const PROGRAM_NANOS_PER_BYTE = 0.4e6 / 256;

/** Make the flash writable. `programmed(offset)` is called after each write. */
export function attachFlash(mcu, programmed) {
  const rom = new Uint16Array(mcu.bootrom.buffer);
  for (let entry = rom[FUNCTION_TABLE_POINTER / 2] / 2; rom[entry]; entry += 2) {
    const name = String.fromCharCode(rom[entry] & 0xff, rom[entry] >> 8);
    const code = { RE: ERASE, RP: PROGRAM }[name];
    if (code) rom.set([BKPT | code, BX_LR], rom[entry + 1] >> 1);
  }

  mcu.onBreak = (code) => {
    const { registers, PC } = mcu.core;
    if (PC >= rom.byteLength) throw new Error(`the firmware halted at 0x${PC.toString(16)}`);
    const offset = registers[0];
    const length = registers[code === ERASE ? 1 : 2];
    if (code === ERASE) {
      mcu.flash.fill(0xff, offset, offset + length);
    } else {
      // Programming can only clear bits.
      for (let i = 0; i < length; i++) mcu.flash[offset + i] &= mcu.readUint8(registers[1] + i);
    }
    mcu.clock.tick(length * (code === ERASE ? ERASE_NANOS_PER_BYTE : PROGRAM_NANOS_PER_BYTE));
    if (code === PROGRAM) programmed(offset);
  };
}
