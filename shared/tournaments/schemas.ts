import { z } from 'zod';
import { SKILLS } from '../game/mode.ts';
import { parse, Refusal } from '../game/refusal.ts';
import { lineSchema } from '../game/text.ts';
import { findMode } from '../modes/registry.ts';

export const MAX_PLAYERS = 256;
export const BREAK_SECONDS = 30;
export const FORMATS = ['swiss', 'knockout'] as const;

const settingsSchema = z.strictObject({
  name: lineSchema('A name', 60),
  format: z.enum(FORMATS),
  mode: z.string(),
  options: z.looseObject({}).default({}),
  bestOf: z.literal([1, 3, 5, 7, 9]).default(1),
  seeding: z.enum(['rating', 'random']).default('random'),
  maxPlayers: z.int().min(2).max(MAX_PLAYERS).default(MAX_PLAYERS),
  /** The number of Swiss rounds. The default is as many as a knockout with the same players would have. */
  rounds: z.int().min(1).max(15).optional(),
  noShowSeconds: z.int().min(1).max(1800).default(120),
  /** The break between rounds. With null, the organiser starts each round. */
  breakSeconds: z.int().min(0).max(3600).nullable().default(BREAK_SECONDS),
  delaySeconds: z.int().min(0).max(120).default(0),
  /** Whether its games appear in the public lists. */
  listed: z.boolean().default(false),
});
export type TournamentSettings = z.infer<typeof settingsSchema>;
export type TournamentRequest = z.input<typeof settingsSchema>;

/** Which seat wins a pairing. With `neither`, both players lose. */
const outcomeSchema = z.enum(['first', 'second', 'draw', 'neither']);
export type PairingOutcome = z.infer<typeof outcomeSchema>;

const round = z.int().min(1);

/** An order is a command that a player or the organiser sends to a tournament. */
export const orderSchema = z.discriminatedUnion('action', [
  z.strictObject({ action: z.literal('join'), key: z.string() }),
  z.strictObject({ action: z.literal('checkIn') }),
  z.strictObject({ action: z.literal('withdraw') }),
  // The order names its round, so that a repeated request cannot also start the following round.
  z.strictObject({ action: z.literal('start'), round }),
  z.strictObject({ action: z.literal('pause'), on: z.boolean() }),
  z.strictObject({ action: z.literal('remove'), id: z.string() }),
  z.strictObject({
    action: z.literal('addBots'),
    skill: z.enum(SKILLS),
    count: z.int().min(1).max(MAX_PLAYERS).default(1),
  }),
  z.strictObject({
    action: z.literal('correct'),
    round,
    board: z.int().min(0),
    outcome: outcomeSchema,
    note: lineSchema('A note', 120).optional(),
  }),
]);
export type Order = z.infer<typeof orderSchema>;

/** The most rounds that this many players can play without repeating a pairing. */
export function mostRounds(players: number): number {
  return players % 2 === 0 ? players - 1 : players;
}

export function parseSettings(request: unknown): TournamentSettings | Refusal {
  const settings = parse(settingsSchema, request, 'bad_options');
  if (settings instanceof Refusal) return settings;
  const { format, rounds, maxPlayers } = settings;
  const refuse = (message: string): Refusal => new Refusal('bad_options', message);

  const mode = findMode(settings.mode);
  if (mode instanceof Refusal) return refuse(`mode: ${mode.message}`);
  if (mode.seats.min > 2 || mode.seats.max < 2)
    return refuse(`mode: a tournament needs a game for 2 players, and ${mode.id} seats ${mode.seats.max}.`);
  const options = parse(z.object({ options: mode.options }), settings, 'bad_options');
  if (options instanceof Refusal) return options;
  if (rounds && format === 'knockout') return refuse('rounds: in a knockout, the number of players sets it.');
  if (rounds && rounds > mostRounds(maxPlayers))
    return refuse(`rounds: at most ${mostRounds(maxPlayers)} for ${maxPlayers} players.`);
  return settings;
}
