// Writes to CIRCUITPY over USB, as a computer does on a save, so that the firmware reloads.
const SECTOR = 512;
const FIRST_SECTOR = 1; // the firmware shows a partition table ahead of the volume
const TABLE = SECTOR; // where the allocation table starts: a write before it reloads nothing
const MASS_STORAGE = 8;
const INTERFACE = 4;
const ENDPOINT = 5;
const WRITE_10 = 0x2a;

// The controller, as TinyUSB's driver for the RP2040 uses it. Each half of an endpoint's control
// word describes one buffer.
const OUT_CONTROL = 0x84; // of endpoint 0
const SHOULD_HANDLE = 0x5c; // the register that says which buffer was filled
const DOUBLE_BUFFERED = 1 << 30;
const [AVAILABLE, RESTART, LAST, FULL] = [1 << 10, 1 << 12, 1 << 14, 1 << 15];
const PACKET = 64;
const PACKET_NANOS = 50_000;

export class Storage {
  /** `descriptors` fills with the USB configuration as the firmware tells it. */
  constructor(usb, descriptors) {
    this.usb = usb;
    this.descriptors = descriptors;
    this.outgoing = [];
    this.buffer = 0; // the one that was filled last
    this.alarm = usb.rp2040.clock.createAlarm(() => this.send());
    // rp2040js fills only the first buffer, and CircuitPython 10.3 uses both. So we serve this one.
    const [updated, read] = [usb.DPRAMUpdated.bind(usb), usb.readUint32.bind(usb)];
    usb.DPRAMUpdated = (at, value) => {
      if (!this.endpoint() || at !== OUT_CONTROL + 8 * this.endpoint()) updated(at, value);
    };
    usb.readUint32 = (at) =>
      at === SHOULD_HANDLE ? this.buffer << (2 * this.endpoint() + 1) : read(at);
  }

  /** Write the sectors in which `image` differs from `volume`, and always its table. */
  save(image, volume) {
    for (let at = 0; at < image.length; at += SECTOR) {
      const sector = Buffer.from(image.subarray(at, at + SECTOR));
      if (at === TABLE || !sector.equals(volume.subarray(at, at + SECTOR))) {
        this.outgoing.push(writeCommand(FIRST_SECTOR + at / SECTOR), sector);
      }
    }
    this.send();
  }

  /** Passes on one packet, if the firmware has taken the last and has room for it. */
  send() {
    const { usb } = this;
    const endpoint = this.endpoint();
    if (!(endpoint && this.outgoing.length)) return;
    this.alarm.schedule(PACKET_NANOS);
    const memory = usb.rp2040.usbDPRAMView;
    const first = OUT_CONTROL + 8 * endpoint;
    const alternates = usb.readEndpointControlReg(endpoint, true) & DOUBLE_BUFFERED;
    const buffer = alternates && !(memory.getUint16(first, true) & RESTART) ? 1 - this.buffer : 0;
    const control = memory.getUint16(first + 2 * buffer, true);
    if (!(control & AVAILABLE) || usb.buffStatus & (2 << (2 * endpoint))) return;
    const message = this.outgoing.shift();
    if (message.length > PACKET) this.outgoing.unshift(message.subarray(PACKET));
    const packet = message.subarray(0, PACKET);
    usb.rp2040.usbDPRAM.set(packet, usb.getEndpointBufferOffset(endpoint, true) + PACKET * buffer);
    memory.setUint16(first + 2 * buffer, (control & LAST) | FULL | packet.length, true);
    this.buffer = buffer;
    usb.indicateBufferReady(endpoint, true);
  }

  /** The drive's endpoint from the computer, or null if boot.py hid the drive. */
  endpoint() {
    const bytes = this.descriptors;
    let isDrive = false;
    for (let at = 0; bytes[at]; at += bytes[at]) {
      if (bytes[at + 1] === INTERFACE) isDrive = bytes[at + 5] === MASS_STORAGE;
      if (bytes[at + 1] === ENDPOINT && isDrive && bytes[at + 2] < 0x80) return bytes[at + 2];
    }
    return null;
  }
}

function writeCommand(sector) {
  const command = Buffer.alloc(31);
  command.write("USBC");
  command.writeUInt32LE(SECTOR, 8);
  command.set([10, WRITE_10], 14); // the length of the SCSI command, and its first byte
  command.writeUInt32BE(sector, 17);
  command.writeUInt16BE(1, 22);
  return command;
}
