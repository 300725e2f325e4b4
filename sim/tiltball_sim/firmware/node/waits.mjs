// The firmware spends much of its time in loops that only wait. These shortcuts move the clock
// on in their place: they save the host's time, and none of the board's.
const TIMER = 0x40054;
const TIMERAWL = 0x28;

/** Skips whole turns of a loop that polls a register, so that it ends on the same cycle. */
export class PollingLoop {
  constructor(mcu) {
    this.mcu = mcu;
    this.forget();
  }

  /** Call when the firmware does anything to the peripheral but poll it. */
  forget() {
    this.pc = this.value = this.last = this.period = 0;
  }

  /** Call with the value of each poll. It cannot change before the next alarm, or `until`. */
  polled(value, until) {
    const { core, clock } = this.mcu;
    if (core.PC !== this.pc || value !== this.value) this.forget();
    // The core's cycle count leaves out what was skipped. Two equal turns in a row give the
    // period; one turn alone may have had an interrupt in it.
    const period = core.cycles - this.last;
    const steady = period === this.period;
    this.pc = core.PC;
    this.value = value;
    this.last = core.cycles;
    this.period = period;
    if (!steady) return;
    const turn = (period * 1e9) / this.mcu.clkSys;
    const turns = Math.ceil(Math.min(clock.nanosToNextAlarm, until - clock.nanos) / turn) - 1;
    if (turns > 0) clock.tick(turns * turn);
  }
}

/**
 * After power-up CircuitPython watches the timer for a second, in case of a second reset.
 * Let each look at it take longer, until shortly before the second is over.
 */
export function hurrySafeModeWait(mcu, isOver) {
  const LOOKS_BEFORE_THE_WAIT = 2000;
  const END_NANOS = 0.99e9;
  const timer = mcu.peripherals[TIMER];
  const { readUint32 } = timer;
  let looks = 0;
  timer.readUint32 = (offset) => {
    if (mcu.clock.nanos > END_NANOS || isOver()) {
      timer.readUint32 = readUint32;
    } else if (offset === TIMERAWL && ++looks > LOOKS_BEFORE_THE_WAIT) {
      mcu.clock.tick(500e3);
    }
    return readUint32.call(timer, offset);
  };
}
