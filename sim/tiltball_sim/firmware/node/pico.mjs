// One Pico, from a reset to the next.
import { Console } from "./console.mjs";
import { attachFlash } from "./flash.mjs";
import { attachI2C } from "./i2c.mjs";
import { shareMemory } from "./memory.mjs";
import { Pins } from "./pins.mjs";
import { RP2040 } from "./rp2040js.mjs";
import { attachSPI } from "./spi.mjs";
import { sprint } from "./sprint.mjs";
import { Storage } from "./storage.mjs";
import { hurrySafeModeWait } from "./waits.mjs";

const FLASH_START = 0x10000000;
const NVM = 0xff000;
const DRIVE = 0x100000;
const FLASH_SIZE = 0x200000;
const WATCHDOG = 0x40058;
const INPUT_ENABLE = 0x40;

export class Pico {
  constructor(rom, buses, rig) {
    const mcu = (this.mcu = new RP2040());
    // It warns of every register that it lacks, and the firmware touches plenty.
    mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
    shareMemory(mcu);
    mcu.bootrom.set(rom);
    mcu.core.reset();
    this.registers = new Int32Array(mcu.core.registers.buffer);
    mcu.core.PC = FLASH_START;
    const bootsel = mcu.qspi[1];
    bootsel.padValue |= INPUT_ENABLE;
    bootsel.setInputValue(true);

    this.nvm = mcu.flash.subarray(NVM, DRIVE);
    this.drive = mcu.flash.subarray(DRIVE, FLASH_SIZE);
    this.pins = new Pins(mcu, rig.drive.bind(rig), rig.pulse.bind(rig));
    this.console = new Console(mcu, (bytes) => rig.print(bytes));
    this.storage = new Storage(mcu.usbCtrl, this.console.cdc.descriptors);
    attachI2C(mcu, this.pins, buses, rig);
    attachSPI(mcu, this.pins, rig);
    attachFlash(mcu, (offset) => offset >= NVM && offset < DRIVE && rig.nvmChanged(this.nvm));
    hurrySafeModeWait(mcu, () => this.console.usbOn);

    this.asleep = false;
    this.wantsReset = false;
    this.watchdog = mcu.peripherals[WATCHDOG];
    this.watchdog.onWatchdogTrigger = () => (this.wantsReset = true);
  }

  /** Take over what outlasts a reset. The flash stays, and after a reset by software the RAM. */
  inherit(before) {
    this.pins.outputs = before.pins.outputs;
    this.pins.frequencies = before.pins.frequencies;
    this.pins.setOutside(before.pins.outside);
    if (!before.wantsReset) {
      this.mcu.sram.fill(0);
      return;
    }
    this.watchdog.scratchData.set(before.watchdog.scratchData);
    this.watchdog.reason = before.watchdog.reason;
  }

  /** Run until the clock reads `end` nanoseconds, or the board resets itself. */
  run(end) {
    while (this.mcu.clock.nanos < end && !this.wantsReset) {
      if (this.asleep) this.asleep = !this.awaitInterrupt(end);
      else this.execute(end);
    }
  }

  /** Like `run`, but the program is held up once `mayStop()`. Interrupts are still served. */
  stall(end, mayStop) {
    const { core, clock } = this.mcu;
    while (clock.nanos < end && !this.wantsReset) {
      const mustGoOn = core.IPSR !== 0 || core.PM || !mayStop();
      if (mustGoOn || this.awaitInterrupt(end)) this.run(clock.nanos + 1);
    }
  }

  /** True if an interrupt is pending. If none is, move the clock on to the next event. */
  awaitInterrupt(end) {
    const { core, clock } = this.mcu;
    if (core.pendingInterrupts & core.enabledInterrupts || core.pendingSystick) return true;
    clock.tick(Math.min(clock.nextAlarm ? clock.nanosToNextAlarm : Infinity, end - clock.nanos));
    return false;
  }

  /** Run plain instructions up to the next alarm, when time matters again. Gives their cycles. */
  sprint(end) {
    const { core, clock, clkSys } = this.mcu;
    if (core.interruptsUpdated) return 0;
    const nanos = Math.min(clock.nextAlarm?.nanos ?? end, end) - clock.nanos;
    const budget = Math.ceil(nanos / (1e9 / clkSys)) | 0;
    return sprint(core, this.registers, budget, this.console.watchesCalls);
  }

  execute(end) {
    const { mcu } = this;
    const { core, clock } = mcu;
    while (clock.nanos < end && !this.wantsReset && !this.asleep) {
      const cycles = this.sprint(end) || core.executeInstruction();
      if (core.waiting) {
        // rp2040js would sleep through an interrupt that is already pending, so we do the waiting.
        core.waiting = false;
        this.asleep = true;
      }
      clock.tick((cycles * 1e9) / mcu.clkSys);
    }
  }
}
