import type { ZodType } from 'zod';

/** A "no" that a caller should expect and pass on. It is returned, never thrown. */
export class Refusal {
  readonly code: string;
  readonly message: string;

  constructor(code: string, message: string) {
    this.code = code;
    this.message = message;
  }
}

/** Checks untrusted data. A refusal names the first bad field and its limit. */
export function parse<T>(schema: ZodType<T>, data: unknown, code = 'bad_request'): T | Refusal {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  return new Refusal(code, path.length > 0 ? `${path.join('.')}: ${message}` : message);
}
