import { z } from 'zod';
import { type Entry, entrySchema } from '../game/entry.ts';
import type { Setup } from '../game/match.ts';
import { GENERATOR } from '../game/random.ts';
import { parse, Refusal } from '../game/refusal.ts';
import type { Result } from '../game/result.ts';
import { commitTo, deriveSeed, hex256 } from '../game/seed.ts';
import { findMode } from '../modes/registry.ts';

const FORMAT = 'lanternfall-replay';
const VERSION = 1;

const MAX_MEGABYTES = 8;
export const MAX_REPLAY_BYTES = MAX_MEGABYTES * 1024 * 1024;
export const TOO_LARGE = new Refusal(
  'too_large',
  `A replay is at most ${MAX_MEGABYTES} MB, and this is larger.`,
);

/** The part of a replay that is fixed when the match starts. */
export const headerSchema = z.object({
  id: z.string().max(64),
  mode: z.string(),
  rules: z.int(),
  /** Milliseconds since 1970. A match played offline has none. */
  startedAt: z.int().optional(),
  settings: z.unknown(),
  players: z.array(z.object({ name: z.string().max(200), bot: z.boolean() })),
  secret: hex256,
  contributions: z.array(hex256.or(z.literal(''))),
});
export type Header = z.infer<typeof headerSchema>;

const replaySchema = headerSchema.extend({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  generator: z.literal(GENERATOR),
  commitment: hex256,
  seed: hex256,
  result: z.looseObject({
    reason: z.string(),
    winner: z.int().nullable(),
    ranks: z.array(z.int()),
    scores: z.array(z.int()),
  }),
  // `parseLog` validates the entries one by one, so that it can stop at the first invalid one.
  inputs: z.array(z.unknown()),
});
export type Replay = Omit<z.infer<typeof replaySchema>, 'inputs' | 'result'> & {
  inputs: Entry[];
  result: Result;
};

export function makeReplay(header: Header, inputs: Entry[], result: Result): Replay {
  return {
    format: FORMAT,
    version: VERSION,
    generator: GENERATOR,
    ...header,
    commitment: commitTo(header.secret),
    seed: deriveSeed(header.secret, header.contributions),
    result,
    inputs,
  };
}

/** Parses a replay and validates its structure. `verifyReplay` checks that its contents follow the rules. */
export function parseReplay(text: string): Replay | Refusal {
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = JSON.parse(text) as typeof data;
  } catch {
    const cause = text.trimStart().startsWith('{')
      ? 'is cut short or damaged: its JSON is incomplete'
      : 'is not JSON';
    return new Refusal('bad_replay', `The file ${text.trim() === '' ? 'is empty' : cause}.`);
  }
  if (data?.format !== FORMAT) return new Refusal('bad_replay', 'The file is not a Lanternfall replay.');
  if (typeof data.version === 'number' && data.version !== VERSION) {
    return new Refusal(
      'unknown_version',
      `The replay has format version ${data.version}, and this release reads version ${VERSION}.`,
    );
  }
  const replay = parse(replaySchema, data, 'bad_replay');
  if (replay instanceof Refusal) return replay;
  const inputs = parseLog(replay.inputs);
  return inputs instanceof Refusal ? inputs : { ...replay, inputs };
}

export function parseLog(entries: readonly unknown[]): Entry[] | Refusal {
  const log: Entry[] = [];
  for (const data of entries) {
    const entry = parse(entrySchema, data);
    if (entry instanceof Refusal)
      return new Refusal('bad_log', `Input ${log.length + 1} is damaged: ${entry.message}`);
    log.push(entry);
  }
  return log;
}

/** Builds a `Match`'s setup from a header, or refuses a header that this release cannot play. */
export function setupOf(header: Header): Setup | Refusal {
  const mode = findMode(header.mode);
  if (mode instanceof Refusal) return mode;
  if (header.rules < 1 || header.rules > mode.rulesVersion) {
    return new Refusal(
      'unknown_version',
      `The match used version ${header.rules} of the ${mode.id} rules, and this release knows up to version ${mode.rulesVersion}.`,
    );
  }
  const seats = header.players.length;
  if (seats < mode.seats.min || seats > mode.seats.max || header.contributions.length !== seats) {
    return new Refusal(
      'bad_replay',
      `${seats} players with ${header.contributions.length} contributions cannot play ${mode.id}.`,
    );
  }
  const settings = parse(mode.settings, header.settings);
  if (settings instanceof Refusal)
    return new Refusal('bad_replay', `The settings are wrong. ${settings.message}`);
  return { mode, settings, seats, seed: deriveSeed(header.secret, header.contributions) };
}
