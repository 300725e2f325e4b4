// The SPI buses: their timing, and their bytes handed to Python. DMA feeds the same queue as
// the processor does, so it keeps the same pace.
const FUNCTION_SPI = 1;
const SCK = 2;
const MOSI = 3;

export function attachSPI(mcu, pins, rig) {
  mcu.spi.forEach((spi, index) => {
    const pin = (role) =>
      pins.find(FUNCTION_SPI, (number) => (number >> 3) % 2 === index && number % 4 === role);
    const bus = () => [pin(SCK), pin(MOSI)];
    let byte = 0;
    const sent = mcu.clock.createAlarm(() => {
      rig.spiWrite(bus, byte);
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      const nanos = Math.round((spi.dataBits * 1e9) / spi.clockFrequency);
      byte = value;
      rig.busUsed(nanos);
      sent.schedule(nanos);
    };
  });
}
