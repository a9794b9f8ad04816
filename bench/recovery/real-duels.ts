// Duels between real clients. Unlike the harness's light clients, these reconnect by themselves.
import { orThrow } from '../../server/cli/game-flags.ts';
import { Random } from '../../shared/game/random.ts';
import type { DuelView } from '../../shared/modes/duel.ts';
import { clockRuns } from '../../shared/protocol/state.ts';
import { TableClient } from '../../shared/protocol/table-client.ts';
import { until } from '../../tests/support/until.ts';
import { anyLegalMove, DUEL_REQUEST, TIMEOUT_MS } from '../harness/duels.ts';
import { openMany, openTable } from '../harness/players.ts';

export interface RealDuel {
  players: TableClient[];
  move(): Promise<void>;
}

/** Calls `use` once every countdown is over, and closes the clients afterwards. */
export async function withRealDuels<T>(
  url: string,
  count: number,
  use: (duels: RealDuel[]) => Promise<T>,
): Promise<T> {
  const clients: TableClient[] = [];
  try {
    const duels = await openMany(count, async () => {
      const { guests, links } = await openTable(url, DUEL_REQUEST);
      const players = guests.map(
        (guest) =>
          new TableClient(guest, links.seatLink, { commitments: new Map(), onChange: () => undefined }),
      );
      clients.push(...players);
      await untilAll(players, isBack);
      return duelOf(players, new Random(links.seatLink, 'moves'));
    });
    await untilAll(clients, canPlay);
    return await use(duels);
  } finally {
    for (const { connection } of clients) connection.close();
  }
}

function duelOf(players: TableClient[], random: Random): RealDuel {
  // Only the player who made the last move is sure to have its patch already.
  let mover = players[0];
  return {
    players,
    async move() {
      const view = mover.connection.state!.view as DuelView;
      mover = players.find(({ seat }) => seat === view.turn)!;
      orThrow(await mover.input(anyLegalMove(view, random)));
    },
  };
}

export function untilAll(clients: TableClient[], holds: (client: TableClient) => boolean): Promise<unknown> {
  return until(() => clients.every(holds), TIMEOUT_MS);
}

export function isBack({ connection }: TableClient): boolean {
  return connection.status === 'online' && clockRuns(connection.state!);
}

export function canPlay(client: TableClient): boolean {
  return isBack(client) && client.connection.clock.countdown === 0;
}
