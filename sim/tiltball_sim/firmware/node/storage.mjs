// Writes to CIRCUITPY over USB, as a computer does on a save, so that the firmware reloads.
const SECTOR = 512;
const FIRST_SECTOR = 1; // the firmware shows a partition table ahead of the volume
const TABLE = SECTOR; // where the allocation table starts: a write before it reloads nothing
const MASS_STORAGE = 8;
const INTERFACE = 4;
const ENDPOINT = 5;
const WRITE_10 = 0x2a;

export class Storage {
  /** `descriptors` fills with the USB configuration as the firmware tells it. */
  constructor(usb, descriptors) {
    this.usb = usb;
    this.descriptors = descriptors;
    this.outgoing = [];
    this.room = new Map(); // by endpoint: the bytes that the firmware is waiting to be sent
    const { onEndpointRead } = usb;
    usb.onEndpointRead = (endpoint, size) => {
      onEndpointRead(endpoint, size);
      this.room.set(endpoint, size);
      this.send();
    };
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

  send() {
    if (!this.outgoing.length) return;
    const endpoint = this.endpoint();
    const size = this.room.get(endpoint);
    if (!size) return;
    this.room.delete(endpoint);
    const message = this.outgoing.shift();
    if (message.length > size) this.outgoing.unshift(message.subarray(size));
    this.usb.endpointReadDone(endpoint, message.subarray(0, size));
  }

  /** The drive's endpoint from the computer, or null if boot.py hid the drive. */
  endpoint() {
    const bytes = this.descriptors;
    let isDrive = false;
    for (let at = 0; at < bytes.length; at += bytes[at]) {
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
