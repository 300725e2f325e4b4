// The common Thumb instructions, several times as fast as rp2040js runs them, with the same
// results and cycle counts. Whatever touches more than registers and memory is left to rp2040js.
import * as memory from "./memory.mjs";

// Constants, which V8 compiles into the code, as it cannot do with imported names.
const { bytes, halves, words, indexOf, isReadable, isWritable } = memory;
const SP = 13;
const LR = 14;
const PC = 15;
const SIZES = Uint8Array.of(4, 2, 1, 1, 4, 2, 1, 2); // STR STRH STRB LDRSB LDR LDRH LDRB LDRSH

// Flags are kept in sign bits, except Z, which is set when `z` is zero.
const carry = (a, b, sum) => (a & b) | ((a | b) & ~sum);
const overflow = (a, b, sum) => (a ^ sum) & (b ^ sum);

function holds(condition, n, z, c, v) {
  switch (condition >> 1) {
    case 0: return z === 0;
    case 1: return c < 0;
    case 2: return n < 0;
    case 3: return v < 0;
    case 4: return c < 0 && z !== 0;
    case 5: return (n ^ v) >= 0;
    default: return (n ^ v) >= 0 && z !== 0;
  }
}

function countBits(list) {
  let count = 0;
  for (; list; list &= list - 1) count++;
  return count;
}

/**
 * Run `core` for `budget` cycles, or up to an instruction that it must run itself, and return the
 * cycles spent. `r` is its registers as an Int32Array. With `stopAtCalls`, it makes the calls too.
 */
export function sprint(core, r, budget, stopAtCalls) {
  let n = core.N ? -1 : 0;
  let z = core.Z ? 0 : 1;
  let c = core.C ? -1 : 0;
  let v = core.V ? -1 : 0;
  let pc = r[PC] & ~1;
  let cycles = 0;

  running: while (cycles < budget && isReadable(pc, 2)) {
    const op = halves[indexOf(pc) >> 1];
    const low = op & 7; // the three places in which an instruction names r0 to r7
    const middle = (op >> 3) & 7;
    const high = (op >> 8) & 7;
    const imm5 = (op >> 6) & 31;
    const imm8 = op & 255;
    let a = 0;
    let b = 0;

    switch (op >> 11) {
      case 0b00000: // LSLS immediate
        a = r[middle];
        if (imm5) c = a << (imm5 - 1);
        r[low] = n = z = a << imm5;
        break;
      case 0b00001: // LSRS immediate, where 0 means 32
        a = r[middle];
        c = a << -imm5;
        r[low] = n = z = imm5 ? (a >>> imm5) | 0 : 0;
        break;
      case 0b00010: // ASRS immediate
        a = r[middle];
        c = a << -imm5;
        r[low] = n = z = a >> (imm5 || 31);
        break;
      case 0b00011: { // ADDS and SUBS, of a register or of 0 to 7
        const subtract = (op >> 9) & 1;
        a = r[middle];
        b = (op & 0x400 ? imm5 & 7 : r[imm5 & 7]) ^ -subtract;
        r[low] = n = z = (a + b + subtract) | 0;
        c = carry(a, b, n);
        v = overflow(a, b, n);
        break;
      }
      case 0b00100: // MOVS immediate
        r[high] = n = z = imm8;
        break;
      case 0b00101: // CMP immediate
        a = r[high];
        n = z = (a - imm8) | 0;
        c = carry(a, ~imm8, n);
        v = overflow(a, ~imm8, n);
        break;
      case 0b00110: // ADDS immediate
        a = r[high];
        r[high] = n = z = (a + imm8) | 0;
        c = carry(a, imm8, n);
        v = overflow(a, imm8, n);
        break;
      case 0b00111: // SUBS immediate
        a = r[high];
        r[high] = n = z = (a - imm8) | 0;
        c = carry(a, ~imm8, n);
        v = overflow(a, ~imm8, n);
        break;

      case 0b01000:
        if (op & 0x400) { // these reach all sixteen registers
          const target = ((op >> 4) & 8) | low;
          const source = (op >> 3) & 15;
          if (source === PC || high === 5) break running;
          b = r[source];
          if (high === 7) { // BX and BLX. A return from an interrupt is to a negative address.
            if (low || b < 0 || (op & 0x80 && (stopAtCalls || source === LR))) break running;
            if (op & 0x80) r[LR] = (pc + 2) | 1;
            pc = b & ~1;
            cycles += 2;
            continue;
          }
          if (high === 4) b = (b + (target === PC ? pc + 4 : r[target])) | 0; // ADD, or else MOV
          if (target === PC) {
            pc = b & ~1;
            cycles += 2;
            continue;
          }
          r[target] = target === SP ? b & ~3 : b;
          break;
        }
        a = r[low];
        b = r[middle];
        switch (imm5) {
          case 0: r[low] = n = z = a & b; break;
          case 1: r[low] = n = z = a ^ b; break;
          case 8: n = z = a & b; break; // TST
          case 12: r[low] = n = z = a | b; break;
          case 13: r[low] = n = z = Math.imul(a, b); break;
          case 14: r[low] = n = z = a & ~b; break;
          case 15: r[low] = n = z = ~b; break;
          case 2: case 3: case 4: // LSLS, LSRS and ASRS by a register
            if (b & ~31) break running;
            if (b) c = imm5 === 2 ? a << (b - 1) : a << -b;
            r[low] = n = z = imm5 === 2 ? a << b : imm5 === 3 ? (a >>> b) | 0 : a >> b;
            break;
          case 5: case 6: // ADCS and SBCS
            if (imm5 === 6) b = ~b;
            r[low] = n = z = (a + b + (c >>> 31)) | 0;
            c = carry(a, b, n);
            v = overflow(a, b, n);
            break;
          case 9: // NEGS
            r[low] = n = z = (0 - b) | 0;
            c = carry(0, ~b, n);
            v = overflow(0, ~b, n);
            break;
          case 10: // CMP
            n = z = (a - b) | 0;
            c = carry(a, ~b, n);
            v = overflow(a, ~b, n);
            break;
          default: break running;
        }
        break;

      case 0b01001: // LDR from beside the code
        r[high] = words[(indexOf(pc) >> 2) + 1 + imm8];
        cycles++;
        break;
      case 0b01010: case 0b01011: { // loads and stores at the sum of two registers
        a = (r[middle] + r[imm5 & 7]) | 0;
        const kind = (op >> 9) & 7;
        const size = SIZES[kind];
        if (!(kind < 3 ? isWritable(a, size) : isReadable(a, size))) break running;
        a = indexOf(a);
        switch (kind) {
          case 0: words[a >> 2] = r[low]; break;
          case 1: halves[a >> 1] = r[low]; break;
          case 2: bytes[a] = r[low]; break;
          case 3: r[low] = (bytes[a] << 24) >> 24; break;
          case 4: r[low] = words[a >> 2]; break;
          case 5: r[low] = halves[a >> 1]; break;
          case 6: r[low] = bytes[a]; break;
          case 7: r[low] = (halves[a >> 1] << 16) >> 16; break;
        }
        cycles++;
        break;
      }
      case 0b01100: // STR
        if (!isWritable((a = (r[middle] + 4 * imm5) | 0), 4)) break running;
        words[indexOf(a) >> 2] = r[low];
        cycles++;
        break;
      case 0b01101: // LDR
        if (!isReadable((a = (r[middle] + 4 * imm5) | 0), 4)) break running;
        r[low] = words[indexOf(a) >> 2];
        cycles++;
        break;
      case 0b01110: // STRB
        if (!isWritable((a = (r[middle] + imm5) | 0), 1)) break running;
        bytes[indexOf(a)] = r[low];
        cycles++;
        break;
      case 0b01111: // LDRB
        if (!isReadable((a = (r[middle] + imm5) | 0), 1)) break running;
        r[low] = bytes[indexOf(a)];
        cycles++;
        break;
      case 0b10000: // STRH
        if (!isWritable((a = (r[middle] + 2 * imm5) | 0), 2)) break running;
        halves[indexOf(a) >> 1] = r[low];
        cycles++;
        break;
      case 0b10001: // LDRH
        if (!isReadable((a = (r[middle] + 2 * imm5) | 0), 2)) break running;
        r[low] = halves[indexOf(a) >> 1];
        cycles++;
        break;
      case 0b10010: // STR to the stack
        if (!isWritable((a = (r[SP] + 4 * imm8) | 0), 4)) break running;
        words[indexOf(a) >> 2] = r[high];
        cycles++;
        break;
      case 0b10011: // LDR from the stack
        if (!isReadable((a = (r[SP] + 4 * imm8) | 0), 4)) break running;
        r[high] = words[indexOf(a) >> 2];
        cycles++;
        break;
      case 0b10100: // ADR
        r[high] = (pc & ~3) + 4 + 4 * imm8;
        break;
      case 0b10101: // ADD to SP, into a register
        r[high] = r[SP] + 4 * imm8;
        break;

      case 0b10110:
        if (high === 0) { // ADD to SP and SUB from it
          r[SP] += op & 0x80 ? 4 * (0x80 - imm8) : 4 * imm8;
        } else if (high === 2) { // SXTH, SXTB, UXTH and UXTB
          b = op & 0x40 ? 24 : 16;
          r[low] = op & 0x80 ? (r[middle] << b) >>> b : (r[middle] << b) >> b;
        } else if (high >> 1 === 2) { // PUSH
          b = countBits(imm8);
          if (!isWritable((a = (r[SP] - 4 * (b + (high & 1))) | 0), 4)) break running;
          r[SP] = a;
          a = indexOf(a) >> 2;
          for (let i = 0; imm8 >> i; i++) if ((imm8 >> i) & 1) words[a++] = r[i];
          if (high & 1) words[a] = r[LR];
          cycles += b;
        } else break running;
        break;
      case 0b10111: // POP
        if (high >> 1 !== 2 || !isReadable(r[SP], 4)) break running;
        a = indexOf(r[SP]) >> 2;
        b = countBits(imm8);
        if (high & 1 && words[a + b] < 0) break running;
        for (let i = 0; imm8 >> i; i++) if ((imm8 >> i) & 1) r[i] = words[a++];
        r[SP] += 4 * (b + (high & 1));
        cycles += b;
        if (!(high & 1)) break;
        pc = words[a] & ~1;
        cycles += 3;
        continue;
      case 0b11000: case 0b11001: // STMIA and LDMIA
        a = r[high];
        if (!(op & 0x800 ? isReadable(a, 4) : isWritable(a, 4))) break running;
        b = indexOf(a) >> 2;
        for (let i = 0; imm8 >> i; i++) {
          if (!((imm8 >> i) & 1)) continue;
          if (op & 0x800) r[i] = words[b++];
          else words[b++] = r[i];
          a = (a + 4) | 0;
          cycles++;
        }
        if (!((imm8 >> high) & 1)) r[high] = a;
        break;

      case 0b11010: case 0b11011: // B on a condition; an odd one is the opposite of the last
        a = (op >> 8) & 15;
        if (a >= 14) break running;
        if (holds(a, n, z, c, v) === ((a & 1) === 1)) break;
        pc = (pc + 4 + ((op << 24) >> 23)) | 0;
        cycles += 2;
        continue;
      case 0b11100: // B
        pc = (pc + 4 + ((op << 21) >> 20)) | 0;
        cycles += 2;
        continue;
      case 0b11110: // BL, within 4 MB
        b = halves[(indexOf(pc) >> 1) + 1];
        if (b >> 11 !== 31 || stopAtCalls) break running;
        r[LR] = (pc + 4) | 1;
        pc = (pc + 4 + (((op << 21) >> 9) | ((b & 0x7ff) << 1))) | 0;
        cycles += 3;
        continue;
      default: break running;
    }
    pc = (pc + 2) | 0;
    cycles++;
  }

  r[PC] = pc;
  core.N = n < 0;
  core.Z = z === 0;
  core.C = c < 0;
  core.V = v < 0;
  core.cycles += cycles;
  return cycles;
}
