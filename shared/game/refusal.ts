import type { ZodType } from 'zod';

/** An expected failure, such as an illegal move, with a code and a message. It is returned, never thrown. */
export class Refusal {
  readonly code: string;
  readonly message: string;

  constructor(code: string, message: string) {
    this.code = code;
    this.message = message;
  }
}

/** Validates untrusted data. The refusal names the first invalid field and says what is wrong with it. */
export function parse<T>(schema: ZodType<T>, data: unknown, code = 'bad_request'): T | Refusal {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  return new Refusal(code, path.length > 0 ? `${path.join('.')}: ${message}` : message);
}
