// Duels between real clients, which find their own way back to a server.
import { orThrow } from '../server/cli/game-flags.ts';
import { Random } from '../shared/game/random.ts';
import { duel, type DuelView } from '../shared/modes/duel.ts';
import { clockRuns } from '../shared/protocol/state.ts';
import { TableClient } from '../shared/protocol/table-client.ts';
import { until } from '../tests/support/until.ts';
import { guest, openMany } from './players.ts';

const OPTIONS = { turnSeconds: 120 };
export const TIMEOUT_MS = 60_000;

/** Resolves once every countdown is over. */
export async function openRealDuels(url: string, count: number): Promise<TableClient[][]> {
  const tables = await openMany(count, () => openTable(url));
  await until(() => tables.flat().every(canPlay), TIMEOUT_MS);
  return tables;
}

async function openTable(url: string): Promise<TableClient[]> {
  const platforms = [await guest(url), await guest(url)];
  const { seatLink } = orThrow(await platforms[0].api.createTable({ mode: duel.id, options: OPTIONS }));
  const players = platforms.map(
    (platform) => new TableClient(platform, seatLink, { commitments: new Map(), onChange: () => undefined }),
  );
  await until(() => players.every(isBack), TIMEOUT_MS);
  return players;
}

export async function play(players: TableClient[], moves: number): Promise<void> {
  const settings = duel.options.parse(OPTIONS);
  const random = new Random(players[0].connection.link, 'moves');
  for (let mover = players[0], left = moves; left > 0; left--) {
    const view = mover.connection.state!.view as DuelView;
    mover = players.find(({ seat }) => seat === view.turn)!;
    orThrow(await mover.input(duel.bot.choose(view, view.turn, settings, 'easy', random)));
  }
}

export function isBack({ connection }: TableClient): boolean {
  return connection.status === 'online' && clockRuns(connection.state!);
}

export function canPlay(client: TableClient): boolean {
  return isBack(client) && client.connection.clock.countdown === 0;
}
