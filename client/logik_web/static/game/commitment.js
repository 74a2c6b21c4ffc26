/** Binds a maker to a code. SHA-256 (FIPS 180-4) is written out, as browsers withhold theirs on plain http. */

/** @param {string} salt @param {Peg[]} code */
export const commit = (salt, code) => sha256(`${salt}:${code.map((peg) => peg ?? "-").join()}`);

/** @type {bigint[]} */
const primes = [];
for (let n = 2n; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);

/**
 * The first 32 bits after the point of a root, in integers because `Math.cbrt` may round as it likes.
 * @param {bigint} number @param {bigint} degree
 */
function rootBits(number, degree) {
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root | bit) ** degree <= number << (32n * degree)) root |= bit;
  return Number(BigInt.asIntN(32, root));
}

const START = primes.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUNDS = primes.map((prime) => rootBits(prime, 3n));

/** @param {number} word @param {number} bits */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** The digest in hex. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const view = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  let hash = START;
  for (let at = 0; at < padded.length; at += 64) {
    const words = Int32Array.from({ length: 64 }, (_unused, i) => (i < 16 ? view.getInt32(at + 4 * i) : 0));
    for (let i = 16; i < 64; i++) {
      const [x, y] = [words[i - 15], words[i - 2]];
      const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words[i] = words[i - 16] + words[i - 7] + mixed;
    }
    const end = words.reduce(([a, b, c, d, e, f, g, h], word, i) => {
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + word;
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, hash);
    hash = hash.map((word, i) => (word + end[i]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
