import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { orThrow } from '../server/cli/game-flags.ts';
import { newLink } from '../server/platform/ids.ts';
import { Store } from '../server/platform/store.ts';
import type { Table } from '../server/tables/table.ts';
import { planRound } from '../server/tournaments/next-round.ts';
import {
  appendFacts,
  insertTournament,
  loadTournament,
  type StoredTournament,
} from '../server/tournaments/store.ts';
import { Random } from '../shared/game/random.ts';
import { dated, type Fact } from '../shared/tournaments/facts.ts';
import { MAX_PLAYERS, parseSettings } from '../shared/tournaments/schemas.ts';
import { derive } from '../shared/tournaments/tournament.ts';
import { median, type Report, rounded } from './suite.ts';

const ROUNDS = 15;

/** How long the largest Swiss holds up the process each time that it pairs a round. */
export async function tournamentSuite(): Promise<Report> {
  const data = mkdtempSync(join(tmpdir(), 'lanternfall-'));
  const store = await Store.open({ data }, pino({ level: 'silent' }));
  try {
    const times = await timeRounds(store);
    const table = Object.fromEntries(
      Object.entries(times).map(([step, ms]) => [
        step,
        { medianMs: rounded(median(ms)), worstMs: rounded(Math.max(...ms)) },
      ]),
    );
    return { title: `${ROUNDS} Swiss rounds of ${MAX_PLAYERS} players, on SQLite`, table, results: table };
  } finally {
    await store.close();
    rmSync(data, { recursive: true });
  }
}

async function timeRounds({ queries, writes }: Store): Promise<Record<string, number[]>> {
  const settings = orThrow(parseSettings({ name: 'Bench', format: 'swiss', mode: 'duel', rounds: ROUNDS }));
  const id = newLink();
  await writes.run((db) => insertTournament(db, { id, joinKey: id, organiserId: id, settings }));
  const load = async (): Promise<StoredTournament> => (await loadTournament(queries, id))!;
  const append = (stored: StoredTournament, facts: Fact[], tables: Table[] = []): Promise<boolean> =>
    writes.run((db) => appendFacts(db, stored, dated(facts, settings, 0), tables));
  await append(
    await load(),
    Array.from({ length: MAX_PLAYERS }, () => ({ type: 'joined', id: newLink(), skill: 'easy' })),
  );

  const random = new Random('bench', 'results');
  const times = { pairing: [] as number[], storing: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const stored = await load();
    const began = performance.now();
    const { facts, tables } = await planRound(queries, stored);
    const paired = performance.now();
    await append(stored, facts, tables);
    times.pairing.push(paired - began);
    times.storing.push(performance.now() - paired);

    const playing = await load();
    const boards = derive(playing).rounds[round];
    await append(
      playing,
      boards.map(({ players }, board) => ({
        type: 'forfeited',
        board,
        losers: [random.pick(players)!],
        by: 'withdrawal',
      })),
    );
  }
  return times;
}
