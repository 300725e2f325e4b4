// The pipes to Python: one JSON value a line, blocking, so that the two sides take strict turns.
import { readSync, writeSync } from "node:fs";

const chunk = Buffer.alloc(1 << 16);
let events = [];

/** Queue an event that needs no answer; it travels with the next question. */
export function tell(...event) {
  events.push(event);
}

/** Send the queued events and then this one, and wait for the answer. */
export function ask(...event) {
  tell(...event);
  const line = Buffer.from(JSON.stringify(events) + "\n");
  events = [];
  for (let sent = 0; sent < line.length; ) sent += writeSync(1, line, sent);
  return receive();
}

export function receive() {
  let line = "";
  while (!line.endsWith("\n")) {
    const count = readSync(0, chunk);
    if (count === 0) process.exit(0);
    line += chunk.toString("latin1", 0, count);
  }
  return JSON.parse(line);
}

export const encode = (bytes) => Buffer.from(bytes).toString("base64");
export const decode = (text) => Buffer.from(text, "base64");
