// rp2040js lives in the user's cache, out of reach of a plain import; its folder is our argument.
import { createRequire } from "node:module";

export const { RP2040, USBCDC, GPIOPinState, I2CMode } = createRequire(import.meta.url)(
  process.argv[2],
);
