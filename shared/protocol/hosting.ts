import { z } from 'zod';
import { SKILLS } from '../game/mode.ts';
import { seriesWinner } from '../game/series.ts';

/** The game that a table plays, and its options. The host chooses these, and can change them between games. */
export const lineupSchema = z.strictObject({
  mode: z.string(),
  options: z.looseObject({}).default({}),
  seats: z.int().optional(),
  /** The length of a series. 0 keeps a running score with no end. */
  bestOf: z.literal([0, 1, 3, 5, 7, 9]).default(0),
  delaySeconds: z.int().min(0).max(120).default(0),
  /** Whether the table appears in the public lists. */
  listed: z.boolean().default(false),
});
export type Lineup = z.infer<typeof lineupSchema>;

export const tableRequestSchema = lineupSchema.extend({
  /** The skills of the server's bots, which take the last seats. */
  bots: z.array(z.enum(SKILLS)).default([]),
  /** Whether games wait for the host to start them. Otherwise the first starts once the seats are full. */
  hosted: z.boolean().default(false),
});
export type TableRequest = z.input<typeof tableRequestSchema>;

const id = z.string().regex(/^[0-9a-z]{1,40}$/);
const on = z.boolean();

export const hostActionSchema = z.discriminatedUnion('action', [
  lineupSchema.extend({ action: z.literal('configure') }),
  z.strictObject({ action: z.literal('addBot'), skill: z.enum(SKILLS) }),
  z.strictObject({ action: z.literal('start') }),
  z.strictObject({ action: z.literal('kick'), id }),
  z.strictObject({ action: z.literal('handOver'), id }),
  z.strictObject({ action: z.literal('mute'), id, on }),
  z.strictObject({ action: z.literal('pause'), on }),
  z.strictObject({ action: z.literal('lock'), on }),
  z.strictObject({ action: z.literal('accountsOnly'), on }),
  z.strictObject({ action: z.literal('sit'), on }),
]);
export type HostAction = z.infer<typeof hostActionSchema>;

/** Marks a table that belongs to a larger event, such as a tournament. Only that event starts the table's games. */
export interface Fixture {
  /** The path of the event's page, relative to the server's address. */
  home: string;
  /** `over` is final: the table has no more games. */
  state: 'open' | 'paused' | 'over';
}

/** A table's settings, which everyone at the table can see. */
export interface TableSettings extends Pick<Lineup, 'options' | 'bestOf' | 'delaySeconds' | 'listed'> {
  /** Null for a table that the server created. */
  host: { id: string; name: string } | null;
  hosted: boolean;
  /** Whether its first game counts toward ratings. */
  rated: boolean;
  locked: boolean;
  accountsOnly: boolean;
  muted: string[];
  fixture?: Fixture;
}

/** Whether the next game waits for the host. Within a series it starts once everyone is ready. */
export function awaitsHost(
  { hosted, bestOf }: TableSettings,
  matchId: string,
  seats: readonly ({ wins: number } | null)[],
): boolean {
  return hosted && (matchId === '' || bestOf === 0 || seriesWinner(bestOf, seats) >= 0);
}
