// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A page served over plain HTTP has no crypto.subtle.

const BLOCK = 64;

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

// The standard defines its constants as the first 32 bits of the fractions of these roots.
const fraction = (x) => ((x % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

const turn = (word, by) => (word >>> by) | (word << (32 - by));

function padded(bytes) {
  const all = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  all.set(bytes);
  all[bytes.length] = 0x80;
  const view = new DataView(all.buffer);
  view.setUint32(all.length - 4, bytes.length * 8);
  return view;
}

function schedule(message, offset) {
  const w = Array.from({ length: 16 }, (_, i) => message.getInt32(offset + 4 * i));
  for (let i = 16; i < 64; i++) {
    const [far, near] = [w[i - 15], w[i - 2]];
    const mixed = (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
    w.push((w[i - 16] + w[i - 7] + mixed) | 0);
  }
  return w;
}

function round([a, b, c, d, e, f, g, h], word, i) {
  const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + word;
  const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
  return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
}

export function sha256(bytes) {
  const message = padded(bytes);
  let state = START;
  for (let offset = 0; offset < message.byteLength; offset += BLOCK) {
    const mixed = schedule(message, offset).reduce(round, state);
    state = state.map((word, i) => (word + mixed[i]) | 0);
  }
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, i) => digest.setInt32(4 * i, word));
  return new Uint8Array(digest.buffer);
}

export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  const keyed = (mask, rest) => sha256([...Array.from({ length: BLOCK }, (_, i) => (short[i] ?? 0) ^ mask), ...rest]);
  return keyed(0x5c, keyed(0x36, message));
}

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
