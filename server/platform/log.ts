import { unescape } from 'node:querystring';
import { type DestinationStream, type Logger, pino } from 'pino';
import type { Settings } from './settings.ts';

const HIDDEN = '[hidden]';
const MAX_CAUSES = 3;

/** Patterns for secrets that a library's error message may have copied from its input. */
const SECRET_SHAPES = [
  /(?<=:\/\/)[^\s/]+(?=@)/g, // the user name and password in a URL
  /\beyJ[\w.-]+/g, // a player's token
  /[0-9a-f]{32,}/gi, // a seed, a secret, a contribution or a password's hash
  /\b[0-9a-z]{16}\b/g, // a link or a key
];
/** Databases and JSON parsers quote the values that they reject. */
const QUOTED_VALUE = /(?<=: |, |, \.\.\.)".*"/gs;

/** Creates a JSON logger that redacts secrets from messages and errors. Callers must put only ids in other fields. */
export function createLog(settings: Settings, destination: DestinationStream): Logger {
  const known = secretsOf(settings);
  const clean = (text: unknown): string =>
    [...known, ...SECRET_SHAPES].reduce<string>(
      (rest, secret) => rest.replaceAll(secret, HIDDEN),
      String(text).replace(QUOTED_VALUE, HIDDEN),
    );

  // Only these fields are logged, because the others can hold rows, query parameters and clients' messages.
  const describe = (error: unknown, depth = 0): object => {
    if (typeof error !== 'object' || !error) return { message: clean(error) };
    const { name, message, code, constraint, stack, cause } = error as Error & Record<string, unknown>;
    return {
      type: name,
      message: clean(message),
      code,
      constraint,
      stack: stack
        ?.replace(message, '')
        .match(/^ +at .*/gm)
        ?.join('\n'),
      cause: cause && depth < MAX_CAUSES ? describe(cause, depth + 1) : undefined,
    };
  };
  return pino(
    { level: settings.logLevel, base: undefined, serializers: { err: describe, msg: clean } },
    destination,
  );
}

/** The operator's token, and the password in any setting that is a URL. */
function secretsOf(settings: Settings): string[] {
  const passwords = Object.values(settings).map((value) => URL.parse(String(value))?.password ?? '');
  return [settings.operatorToken ?? '', ...passwords, ...passwords.map((text) => unescape(text))].filter(
    (secret) => secret !== '',
  );
}
