// The serial console, over USB as on a real board.
import { USBCDC } from "./rp2040js.mjs";

// CircuitPython writes this before it runs a file.
const CLEAR_LINE = Buffer.from("\x1b[2K\x1b[0G");
const DTR_AND_RTS = 3;

export class Console {
  /** `print(bytes)` is given all that the firmware writes once USB is on. */
  constructor(mcu, print) {
    this.mcu = mcu;
    this.print = print;
    this.usbOn = false;
    this.terminalOpen = true;
    this.acknowledged = false; // whether the firmware knows of `terminalOpen`
    this.typed = [];
    this.watchesCalls = true; // while USB would drop what is printed
    this.writeRoutine = 0;
    this.heard = false; // whether `writeRoutine` has printed, which settles it
    this.cdc = new USBCDC(mcu.usbCtrl);
    this.cdc.onSerialData = print;

    const usb = mcu.usbCtrl;
    const { onUSBEnabled, onEndpointWrite } = usb;
    mcu.core.blTaken = () => this.watchesCalls && this.overhear();
    usb.onUSBEnabled = () => {
      this.usbOn = true;
      onUSBEnabled();
    };
    usb.onEndpointWrite = (endpoint, bytes) => {
      if (endpoint === 0 && this.cdc.initialized) {
        this.acknowledged = true;
        this.watchesCalls = !this.terminalOpen;
      }
      onEndpointWrite(endpoint, bytes);
    };
  }

  /** Open or close the terminal, and pass on as many typed bytes as USB has room for. */
  update(terminalOpen, typed) {
    for (const byte of typed) this.typed.push(byte);
    if (!this.acknowledged) return;
    if (terminalOpen !== this.terminalOpen) {
      this.terminalOpen = terminalOpen;
      this.acknowledged = false;
      this.cdc.cdcSetControlLineState(terminalOpen ? DTR_AND_RTS : 0);
    }
    while (this.typed.length && !this.cdc.txFIFO.full) this.cdc.sendSerialByte(this.typed.shift());
  }

  // code.py starts while USB is still connecting, and the firmware drops what it prints until
  // then. To lose nothing, find the routine that takes (text, length), as the innermost one to
  // be handed CLEAR_LINE, and read its arguments. The firmware runs no differently for it.
  overhear() {
    const { registers, PC } = this.mcu.core;
    const length = registers[1];
    if (this.usbOn && PC === this.writeRoutine && !this.isClearLine(registers[0], length)) {
      this.heard = true;
      this.print(this.read(registers[0], length));
    } else if (!this.heard && this.isClearLine(registers[0], length)) {
      this.writeRoutine = PC;
    }
  }

  isClearLine(address, length) {
    return length === CLEAR_LINE.length && CLEAR_LINE.equals(this.read(address, length));
  }

  read(address, length) {
    const inMemory = address >= 0x10000000 && address < 0x30000000;
    return Uint8Array.from({ length }, (_, i) => (inMemory ? this.mcu.readUint8(address + i) : 0));
  }
}
