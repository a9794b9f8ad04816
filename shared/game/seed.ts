import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';

/** A secret, a contribution, a commitment or a seed. */
export const hex256 = z.string().regex(/^[0-9a-f]{64}$/, 'Expected 64 lower-case hexadecimal digits.');

export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** What the server publishes before it takes any contribution. */
export function commitTo(secret: string): string {
  return hashText(secret);
}

/** Contributions are in seat order. A bot that the server runs gives an empty one. */
export function deriveSeed(secret: string, contributions: readonly string[]): string {
  return hashText([secret, ...contributions].join(':'));
}
