import { deepStrictEqual, ok } from 'node:assert';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { playFlatOut } from '../harness/duels.ts';
import { withCluster, withLanternfall } from '../harness/servers.ts';
import { atMost, type Options, type Report, rounded, scaled, showProgress } from '../harness/suite.ts';
import { canPlay, isBack, type RealDuel, untilAll, withRealDuels } from './real-duels.ts';

/** The moves are played before the interruption. Twelve are about half of an ordinary duel. */
const RESTART = { matches: 1000, moves: 12, goalSeconds: 5 };
const FAILOVER = { matches: 400, moves: 6, goalSeconds: 10 };
const SIGNALS = ['SIGTERM', 'SIGKILL', 'SIGSTOP'] as const;

type Figures = Record<string, number>;

/** Interrupts a lone server, and then one process of a cluster, and times how soon the players can play again. */
export async function recoverySuite({ scale }: Options): Promise<Report> {
  const figures: Report['figures'] = { restart: await timeRestart(scaled(RESTART.matches, scale)) };
  for (const signal of SIGNALS) figures[signal] = await timeFailover(scaled(FAILOVER.matches, scale), signal);
  return {
    title: 'seconds from the restart of a lone server, or from a signal to one process of a cluster',
    figures,
    goals: Object.entries(figures).map(([name, { playable }]) =>
      atMost(`${name}, seconds until play`, playable, (name === 'restart' ? RESTART : FAILOVER).goalSeconds),
    ),
  };
}

function timeRestart(matches: number): Promise<Figures> {
  showProgress('recovery: restart…');
  return withLanternfall((server) =>
    withRealDuels(server.url, matches, (duels) =>
      checkRecovery(duels, RESTART.moves, async (clients) => {
        await server.kill();
        await untilAll(clients, (client) => !isBack(client));
        const secondsUntil = startTimer();
        return {
          players: clients.length,
          rebuilt: await secondsUntil(server.start()),
          back: await secondsUntil(untilAll(clients, isBack)),
          playable: await secondsUntil(untilAll(clients, canPlay)),
        };
      }),
    ),
  );
}

function timeFailover(matches: number, signal: NodeJS.Signals): Promise<Figures> {
  showProgress(`recovery: ${signal}…`);
  return withCluster((cluster) =>
    withRealDuels(cluster.url, matches, (duels) =>
      checkRecovery(duels, FAILOVER.moves, async (clients) => {
        const affected = clients.filter((client) => cluster.hostOf(client) === 0);
        ok(affected.length > 0, 'The process to be stopped has no matches. Use a larger --scale.');
        const untilMoved = (holds: (client: TableClient) => boolean): Promise<unknown> =>
          untilAll(affected, (client) => cluster.hostOf(client) === 1 && holds(client));
        const secondsUntil = startTimer();
        cluster.games[0].child!.kill(signal);
        return {
          players: affected.length,
          back: await secondsUntil(untilMoved(isBack)),
          playable: await secondsUntil(untilMoved(canPlay)),
        };
      }),
    ),
  );
}

/** Plays some moves before `interrupt`. Afterwards, every match must be unchanged and must accept another move. */
async function checkRecovery(
  duels: RealDuel[],
  moves: number,
  interrupt: (clients: TableClient[]) => Promise<Figures>,
): Promise<Figures> {
  const clients = duels.flatMap(({ players }) => players);
  const positions = (): unknown[] =>
    clients.map(({ seat, connection: { state } }) => [seat, state!.matchId, state!.view]);
  await playFlatOut(duels, moves);
  await untilAll(clients, ({ connection }) => connection.state!.seq === moves);
  const before = positions();
  const figures = await interrupt(clients);
  deepStrictEqual(positions(), before, 'A match was not the same after its recovery.');
  await playFlatOut(duels, 1);
  return figures;
}

/** Returns a function that waits for an event, and gives the seconds since the timer was started. */
function startTimer(): (event: Promise<unknown>) => Promise<number> {
  const began = performance.now();
  return (event) => event.then(() => rounded((performance.now() - began) / 1000));
}
