import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';

/** A 256-bit value in hexadecimal. Secrets, contributions, commitments and seeds all have this form. */
export const hex256 = z.string().regex(/^[0-9a-f]{64}$/, 'Expected 64 lower-case hexadecimal digits.');

export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** Hashes the server's secret. The server publishes this commitment before it accepts any player's contribution. */
export function commitTo(secret: string): string {
  return hashText(secret);
}

/** Derives a match's seed. Contributions are in seat order, and those of the server's own bots are empty. */
export function deriveSeed(secret: string, contributions: readonly string[]): string {
  return hashText([secret, ...contributions].join(':'));
}
