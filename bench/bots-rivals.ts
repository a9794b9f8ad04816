// The people that the bots suite's bots play against. They are whole clients, and ask for a rematch after each game.
import { OnlineBot } from '../server/cli/bots/online-bot.ts';
import { orThrow } from '../server/cli/game-flags.ts';
import { HUMAN_TEMPO } from '../shared/bots/player.ts';
import { clockRuns, isLive } from '../shared/protocol/state.ts';
import type { TableClient } from '../shared/protocol/table-client.ts';
import { until } from '../tests/support/until.ts';
import { serveCalls } from './child.ts';
import { guest, openMany } from './players.ts';

export type RivalCalls = {
  /** Resolves once every game is past its countdown. */
  challenge(url: string, mode: string, games: number): Promise<void>;
  /** How many games are live, and how many entries their logs have gained since the last call. */
  progress(): { live: number; entries: number };
};

function rivalCalls(): RivalCalls {
  let clients: TableClient[] = [];
  let entries = 0;

  async function sit(url: string, mode: string): Promise<TableClient> {
    const platform = await guest(url);
    const { seatLink } = orThrow(await platform.api.createTable({ mode, bots: ['hard'] }));
    let seen = 0;
    const onChange = (): void => {
      const { state } = client.connection;
      if (!state) return;
      entries += Math.max(state.seq - seen, 0);
      seen = state.seq;
      if (client.verdict && !isLive(state) && !state.players[0].ready) void client.ready();
    };
    const { client } = new OnlineBot(platform, seatLink, { skill: 'easy', tempo: HUMAN_TEMPO, onChange });
    await until(() => client.connection.state && clockRuns(client.connection.state));
    return client;
  }

  return {
    async challenge(url, mode, games) {
      clients = await openMany(games, () => sit(url, mode));
      await until(() => clients.every(({ connection }) => connection.clock.countdown === 0));
    },
    progress() {
      const live = clients.filter(
        ({ connection }) => connection.status === 'online' && isLive(connection.state!),
      );
      const progress = { live: live.length, entries };
      entries = 0;
      return progress;
    },
  };
}

serveCalls(rivalCalls());
