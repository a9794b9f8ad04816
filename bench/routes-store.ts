import { pino } from 'pino';
import { orThrow } from '../server/cli/game-flags.ts';
import { SOLE_OWNER } from '../server/cluster/owners.ts';
import { newSecret } from '../server/ids.ts';
import type { Services } from '../server/services.ts';
import { Store } from '../server/store/store.ts';
import { MatchLog } from '../server/tables/ledger.ts';
import { botSeat, emptyTable, modeOf, type Table } from '../server/tables/table.ts';
import { selfplay } from '../shared/bots/selfplay.ts';
import type { Entry } from '../shared/game/entry.ts';
import { lineupSchema } from '../shared/protocol/hosting.ts';
import type { Replay } from '../shared/replay/format.ts';
import { LONGEST } from './longest-games.ts';

const GAMES_TRIED = 3;
/** A table has only one first spectator, so each sample needs a table of its own. */
const LIVE_COPIES = 5;

export interface Stored {
  entries: number;
  watchLinks: string[];
  finishedId: string;
}

/** Stores a long match of each mode and its first tenth, both in play and finished, as a room would have. */
export async function storeMatches(data: string): Promise<Map<string, [short: Stored, long: Stored]>> {
  const log = pino({ level: 'silent' });
  // A ledger needs no more. A whole site would import Colyseus, which prints to standard output.
  const services = { store: await Store.open({ data }, log), log, node: { owners: SOLE_OWNER } } as Services;
  const stored = new Map<string, [Stored, Stored]>();
  try {
    for (const { skills, ...lineup } of LONGEST) {
      const newTable = (): Table => ({
        ...orThrow(emptyTable(lineupSchema.parse({ ...lineup, seats: skills.length }))),
        // With no skill, the server takes these for people who are away, and the match waits where it is.
        seats: skills.map((skill) => ({ ...botSeat(skill, []), skill: undefined })),
      });
      const table = newTable();
      const [replay] = Array.from({ length: GAMES_TRIED }, () =>
        selfplay(modeOf(table), table.settings, skills, newSecret()),
      ).sort((a, b) => b.inputs.length - a.inputs.length);
      const storeFirst = async (entries: number): Promise<Stored> => {
        const copy = (finished: boolean): Promise<Table> =>
          storeMatch(services, newTable(), replay, replay.inputs.slice(0, entries), finished);
        const live = await Promise.all(Array.from({ length: LIVE_COPIES }, () => copy(false)));
        const { matchId } = await copy(true);
        return { entries, watchLinks: live.map(({ watchLink }) => watchLink), finishedId: matchId };
      };
      const most = replay.inputs.length - 1;
      stored.set(lineup.mode, [await storeFirst(Math.ceil(most / 10)), await storeFirst(most)]);
    }
  } finally {
    await services.store.close();
  }
  return stored;
}

async function storeMatch(
  services: Services,
  table: Table,
  { secret, contributions }: Replay,
  log: Entry[],
  finished: boolean,
): Promise<Table> {
  const ignoreStall = (): void => undefined;
  const { matchLog } = await MatchLog.open(services, { table });
  await matchLog.save({ ...table, nextSecret: secret }, ignoreStall);
  const match = await matchLog.start(contributions, ignoreStall);
  const append = async (entries: Entry[]): Promise<void> => {
    for (const entry of entries) orThrow(match.apply(entry));
    await matchLog.append(match, entries, ignoreStall);
  };
  await append(log);
  for (let seat = 0; finished && !match.result; seat++)
    await append([{ at: match.time, seat, event: 'resign' }]);
  return matchLog.table;
}
