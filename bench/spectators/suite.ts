import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { type Call, withChild } from '../harness/child.ts';
import { openDuels, playEvenly, playFlatOut } from '../harness/duels.ts';
import { type Measured, withLanternfall, withPeer } from '../harness/servers.ts';
import {
  atMost,
  latencies,
  median,
  type Options,
  type Report,
  rounded,
  scaled,
  shortened,
  showProgress,
} from '../harness/suite.ts';
import type { CrowdCalls } from './crowd.ts';

const SPECTATORS = 500;
const ROUNDS = 3;
const WARM_UP_DUELS = 50;
const MOVES = { warmUp: 25, timed: 60 };
/** This is about eighty times a person's pace. */
const MOVES_PER_SECOND = 20;
const DELAY_SECONDS = 1;
const GOAL = { p99Ms: 100, timesTheCost: 1.5 };

interface Run {
  cpuUs: number;
  /** Patches that reached a spectator. */
  delivered: number;
  frames: Buffer[];
  times: number[];
}

type Round = Record<'alone' | 'live' | 'delayed' | 'bareAlone' | 'bare', Run>;

/**
 * Plays a duel with no spectators, with live spectators and with delayed ones. A bare `ws` server then sends the same
 * patches at the same pace. A spectator's cost is the CPU time that the spectators add. For our server, that includes
 * their pings and the watch room's copy of the match.
 */
export function spectatorsSuite({ scale }: Options): Promise<Report> {
  const crowdFile = new URL('crowd.ts', import.meta.url);
  return withLanternfall((ours) =>
    withPeer('spectators', (peer) =>
      // The frames are Buffers, which the default JSON serialization would not preserve.
      withChild<CrowdCalls, Report>(crowdFile, (crowd) => compare(ours, peer, crowd, scale), {
        serialization: 'advanced',
      }),
    ),
  );
}

async function compare(
  ours: Measured,
  peer: Measured,
  crowd: Call<CrowdCalls>,
  scale: number,
): Promise<Report> {
  const spectators = scaled(SPECTATORS, scale);
  await warmUp(ours);
  const rounds: Round[] = [];
  while (rounds.length < shortened(ROUNDS, scale)) {
    showProgress(`spectators: round ${rounds.length + 1}…`);
    const alone = await watchDuel(ours, crowd, 0, 0);
    const live = await watchDuel(ours, crowd, spectators, 0);
    const delayed = await watchDuel(ours, crowd, spectators, DELAY_SECONDS);
    const bareAlone = await relay(peer, crowd, 0, live.frames);
    const bare = await relay(peer, crowd, spectators, live.frames);
    rounds.push({ alone, live, delayed, bareAlone, bare });
  }
  return report(rounds, spectators);
}

/** Without a warm-up, the first duel would cost too much, and the spectators of the next would seem cheap. */
async function warmUp({ url }: Measured): Promise<void> {
  const duels = await openDuels(url, WARM_UP_DUELS);
  await playFlatOut(duels, MOVES.timed);
  await Promise.all(duels.map((duel) => duel.close()));
}

function report(rounds: Round[], spectators: number): Report {
  const cost = (run: keyof Round, without: keyof Round): number =>
    rounded(median(rounds.map((round) => (round[run].cpuUs - round[without].cpuUs) / round[run].delivered)));
  const bare = { cpuUsPerPatch: cost('bare', 'bareAlone') };
  const timed = (run: keyof Round): ReturnType<typeof latencies> =>
    latencies(rounds.flatMap((round) => round[run].times));
  const [live, delayed] = (['live', 'delayed'] as const).map((run) => {
    const cpuUsPerPatch = cost(run, 'alone');
    return { ...timed(run), cpuUsPerPatch, timesTheCost: rounded(cpuUsPerPatch / bare.cpuUsPerPatch) };
  });
  return {
    title: `ms until both players have a move's patch, and server CPU for each of ${spectators} spectators`,
    figures: { 'no spectators': timed('alone'), live, delayed, 'bare ws': bare },
    ratios: { live: rounded(1 / live.timesTheCost), delayed: rounded(1 / delayed.timesTheCost) },
    goals: Object.entries({ live, delayed }).flatMap(([name, { p99Ms, timesTheCost }]) => [
      atMost(`${name}, p99 of a move in ms`, p99Ms, GOAL.p99Ms),
      atMost(`${name}, times the cost of bare ws`, timesTheCost, GOAL.timesTheCost),
    ]),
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
