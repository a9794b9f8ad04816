import { unescape } from 'node:querystring';
import { type DestinationStream, type Logger, pino } from 'pino';
import type { Settings } from './settings.ts';

const HIDDEN = '[hidden]';
const MAX_CAUSES = 3;

/** What a library's message may have copied from the data that it failed on. */
const SECRET_SHAPES = [
  /(?<=:\/\/)[^\s/]+(?=@)/g, // the name and password in an address
  /\beyJ[\w.-]+/g, // a player's token
  /[0-9a-f]{32,}/gi, // a seed, a secret, a contribution or a password's hash
  /\b[0-9a-z]{16}\b/g, // a link or a key
];
/** Databases and JSON parsers quote the values that they reject. */
const QUOTED_VALUE = /(?<=: |, |, \.\.\.)".*"/gs;

/** JSON lines with no secrets. Callers pass ids alone, and this cleans what libraries wrote. */
export function createLog(settings: Settings, destination: DestinationStream): Logger {
  const known = secretsOf(settings);
  const clean = (text: unknown): string =>
    [...known, ...SECRET_SHAPES].reduce<string>(
      (rest, secret) => rest.replaceAll(secret, HIDDEN),
      String(text).replace(QUOTED_VALUE, HIDDEN),
    );

  // An error's other fields hold rows, parameters and whole messages from clients.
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

/** The operator's token, and the password in any setting that is an address. */
function secretsOf(settings: Settings): string[] {
  const passwords = Object.values(settings).map((value) => URL.parse(String(value))?.password ?? '');
  return [settings.operatorToken ?? '', ...passwords, ...passwords.map((text) => unescape(text))].filter(
    (secret) => secret !== '',
  );
}
