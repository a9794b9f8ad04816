import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { type Call, withChild } from './child.ts';
import type { CrowdCalls } from './crowd.ts';
import { openDuels, playEvenly, playFlatOut } from './duel-load.ts';
import { type Measured, withLanternfall, withPeer } from './servers.ts';
import { latencies, median, type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const SPECTATORS = 500;
const ROUNDS = 3;
const WARM_UP_DUELS = 50;
const MOVES = { warmUp: 25, timed: 60 };
/** Some eighty times a person's pace. */
const MOVES_PER_SECOND = 20;
const DELAY_SECONDS = 1;
const TARGET = { p99Ms: 100, timesTheCost: 1.5 };

interface Run {
  cpuUs: number;
  /** Patches that reached a spectator. */
  delivered: number;
  frames: Buffer[];
  times: number[];
}

type Round = Record<'alone' | 'watched' | 'delayed' | 'bareAlone' | 'bare', Run>;

/**
 * Plays a duel alone, before a crowd, and before one with a delay. A bare `ws` server then sends the patches that the
 * crowd got, at the same pace. A spectator's cost is what the crowd adds to a server's CPU. For ours, that includes
 * its pings and the watch room's own match.
 */
export function spectatorsSuite({ scale }: Options): Promise<Report> {
  const spectators = scaled(SPECTATORS, scale);
  return withLanternfall((ours) =>
    withPeer('spectators-peer', (peer) =>
      withChild<CrowdCalls, Report>('crowd.ts', async (crowd) => {
        await warmUp(ours);
        const rounds: Round[] = [];
        while (rounds.length < ROUNDS) {
          showProgress(`spectators: round ${rounds.length + 1}…`);
          const alone = await watchDuel(ours, crowd, 0, 0);
          const watched = await watchDuel(ours, crowd, spectators, 0);
          const delayed = await watchDuel(ours, crowd, spectators, DELAY_SECONDS);
          const bareAlone = await relay(peer, crowd, 0, watched.frames);
          const bare = await relay(peer, crowd, spectators, watched.frames);
          rounds.push({ alone, watched, delayed, bareAlone, bare });
        }
        return report(rounds, spectators);
      }),
    ),
  );
}

/** A cold server's first duel would cost too much, and make the crowd that follows it look cheap. */
async function warmUp({ url }: Measured): Promise<void> {
  const duels = await openDuels(url, WARM_UP_DUELS);
  await playFlatOut(duels, MOVES.timed);
  await Promise.all(duels.map((duel) => duel.close()));
}

function report(rounds: Round[], spectators: number): Report {
  const cost = (run: keyof Round, without: keyof Round): number =>
    rounded(median(rounds.map((round) => (round[run].cpuUs - round[without].cpuUs) / round[run].delivered)));
  const bare = { cpuUsPerPatch: cost('bare', 'bareAlone') };
  const timed = (run: keyof Round): object => latencies(rounds.flatMap((round) => round[run].times));
  const [watched, delayed] = (['watched', 'delayed'] as const).map((run) => {
    const cpuUsPerPatch = cost(run, 'alone');
    return { ...timed(run), cpuUsPerPatch, timesTheCost: rounded(cpuUsPerPatch / bare.cpuUsPerPatch) };
  });
  const alone = timed('alone');
  const moves = ROUNDS * MOVES.timed;
  return {
    title: `ms until both players have a move's patch, over ${moves} moves, and server CPU for each spectator (targets: p99 under ${TARGET.p99Ms}, ${TARGET.timesTheCost}× the cost of bare ws)`,
    table: {
      'no spectators': alone,
      [`${spectators} spectators`]: watched,
      [`${DELAY_SECONDS} s behind`]: delayed,
      'bare ws': bare,
    },
    results: {
      ratios: { live: rounded(1 / watched.timesTheCost), delayed: rounded(1 / delayed.timesTheCost) },
      ...{ spectators, moves, alone, watched, delayed, bare, target: TARGET },
    },
  };
}

async function watchDuel(
  { url, meter }: Measured,
  crowd: Call<CrowdCalls>,
  spectators: number,
  delaySeconds: number,
): Promise<Run> {
  const [duel] = await openDuels(url, 1, { delaySeconds });
  await crowd('gather', url, spectators, duel.watchLink);
  const play = async (moves: number): Promise<Omit<Run, 'cpuUs'>> => ({
    times: await playEvenly([duel], moves, MOVES_PER_SECOND),
    ...(await crowd('receive', moves)),
  });
  await play(MOVES.warmUp);
  const { outcome, cpuUs } = await meter.cost(() => play(MOVES.timed));
  await crowd('leave');
  await duel.close();
  return { ...outcome, cpuUs };
}

async function relay(
  { url, meter }: Measured,
  crowd: Call<CrowdCalls>,
  spectators: number,
  frames: Buffer[],
): Promise<Run> {
  const source = new WebSocket(url);
  await once(source, 'open');
  await crowd('gather', url, spectators);
  const send = async (some: Buffer[]): Promise<Omit<Run, 'cpuUs'>> => {
    for (const frame of some) {
      await delay(1000 / MOVES_PER_SECOND);
      source.send(frame);
    }
    return { times: [], ...(await crowd('receive', some.length)) };
  };
  await send(frames.slice(0, MOVES.warmUp));
  const { outcome, cpuUs } = await meter.cost(() => send(frames));
  await crowd('leave');
  source.close();
  return { ...outcome, cpuUs };
}
