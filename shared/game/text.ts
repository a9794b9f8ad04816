import { z, type ZodType } from 'zod';

/** Control characters, lone surrogates, and the characters that override the direction of text. */
const UNSAFE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** A schema for one line of user text in any script. It collapses whitespace. `what` names the text in errors. */
export function lineSchema(what: string, maxLength: number): ZodType<string> {
  return z
    .string()
    .transform((text) => text.normalize().replace(/\s+/g, ' ').trim())
    .refine((text) => VISIBLE.test(text), `${what} needs at least one visible character.`)
    .refine((text) => [...text].length <= maxLength, `${what} has at most ${maxLength} characters.`)
    .refine((text) => !UNSAFE.test(text), `${what} cannot hold control characters.`);
}
