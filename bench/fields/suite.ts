import { ok } from 'node:assert';
import { performance } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import type { Schema } from '@colyseus/schema';
import { newSecret } from '../../server/platform/ids.ts';
import type { MatchClock } from '../../shared/game/clock.ts';
import { ticksOf } from '../../shared/game/mode.ts';
import { Random } from '../../shared/game/random.ts';
import { ticksIn } from '../../shared/game/ticks.ts';
import type { BricksView } from '../../shared/modes/bricks-common.ts';
import { bricksVersus } from '../../shared/modes/bricks-versus.ts';
import { Predictor } from '../../shared/protocol/predictor.ts';
import { clockRuns } from '../../shared/protocol/state.ts';
import { disconnect } from '../harness/duels.ts';
import type { LightClient } from '../harness/light-client.ts';
import { startMatches } from '../harness/players.ts';
import { profiled } from '../harness/profile.ts';
import { AS_OPERATOR, withLanternfall } from '../harness/servers.ts';
import {
  atMost,
  type Options,
  type Report,
  rounded,
  scaled,
  shortened,
  showProgress,
  singleColumn,
} from '../harness/suite.ts';

const MATCHES = 250;
const OPTIONS = { seconds: 300 };
const SECONDS = { warmUp: 10, timed: 30 };
/** A browser that draws 60 frames a second sends its intents on every third. */
const SEND_MS = 50;
/** A browser corrects its prediction on every patch. Correcting less often sends as much for less CPU. */
const SENDS_PER_CORRECTION = 5;
/** The server plays a batch of ticks this often. A batch is late if it has not run by the time the next is due. */
const BATCH_MS = 50;
const GOAL_LATE_PERCENT = 1;

interface Tally {
  ticks: number;
  lateAtClient: number;
  inputs: number;
  refused: number;
}

/** Plays many brick matches on one server. A bot steers each paddle through the real client's predictor. */
export function fieldsSuite({ scale, profile }: Options): Promise<Report> {
  return withLanternfall(async ({ url, meter }) => {
    const count = scaled(MATCHES, scale);
    const timedSeconds = shortened(SECONDS.timed, scale);
    showProgress(`fields: starting ${count} matches…`);
    const matches = await startMatches<BricksView>(url, count, { mode: bricksVersus.id, options: OPTIONS });
    const tally: Tally = { ticks: 0, lateAtClient: 0, inputs: 0, refused: 0 };
    const players = matches.flatMap(({ players }) => players);
    const stop = new AbortController();
    for (const { players, clock } of matches) {
      countLateTicks(players[0], clock, tally);
      players.forEach((player, seat) => steer(player, seat, clock, tally, stop.signal));
    }
    try {
      await delay(1000 * shortened(SECONDS.warmUp, scale));
      const { outcome, cpuUs, bytes, seconds, serverLoad, generatorLoad } = await profiled(
        meter,
        profile,
        () => meter.cost(() => observe(url, tally, timedSeconds)),
      );
      ok(
        players.every(({ socket, state }) => socket.readyState === socket.OPEN && clockRuns(state)),
        'A player was dropped, or a match stopped.',
      );
      const perFieldSecond = (total: number): number => rounded(total / players.length / seconds);
      const figures = {
        latePercent: outcome.percentLaterThan(BATCH_MS),
        over25MsPercent: outcome.percentLaterThan(25),
        over10MsPercent: outcome.percentLaterThan(10),
        lateAtClientPercent: rounded((100 * outcome.lateAtClient) / outcome.ticks),
        ticksPerMatchSecond: perFieldSecond(2 * outcome.ticks),
        cpuUsPerFieldSecond: perFieldSecond(cpuUs),
        inputsPerFieldSecond: perFieldSecond(outcome.inputs),
        bytesPerFieldSecond: perFieldSecond(bytes),
        refusedInputs: outcome.refused,
        serverLoad: rounded(serverLoad),
        generatorLoad: rounded(generatorLoad),
        generatorBusy: rounded(outcome.busy),
      };
      return {
        title: `${count} two-player brick matches for ${timedSeconds} s`,
        figures: singleColumn(figures),
        goals: [atMost(`per cent of ticks over ${BATCH_MS} ms late`, figures.latePercent, GOAL_LATE_PERCENT)],
      };
    } finally {
      stop.abort();
      disconnect(matches);
    }
  });
}

interface Observed extends Tally {
  /** The share of the time that this process's event loop was busy. Above 0.9, the clients are not keeping up. */
  busy: number;
  percentLaterThan(ms: number): number;
}

async function observe(url: string, tally: Tally, seconds: number): Promise<Observed> {
  const earlier = await readLateness(url);
  for (const name of Object.keys(tally) as (keyof Tally)[]) tally[name] = 0;
  const loop = performance.eventLoopUtilization();
  await delay(1000 * seconds);
  const seen = { ...tally, busy: performance.eventLoopUtilization(loop).utilization };
  const later = await readLateness(url);
  const within = (bound: string): number => later(bound) - earlier(bound);
  return { ...seen, percentLaterThan: (ms) => rounded(100 * (1 - within(`${ms / 1000}`) / within('+Inf'))) };
}

/** Reads the server's own histogram of lateness, which a slow client cannot affect. */
async function readLateness(url: string): Promise<(boundSeconds: string) => number> {
  const response = await fetch(`${url}/metrics`, { headers: AS_OPERATOR });
  const lines = (await response.text()).split('\n');
  return (bound) => {
    const name = `lanternfall_tick_lateness_seconds_bucket{le="${bound}"}`;
    const line = lines.find((candidate) => candidate.startsWith(name));
    ok(line, `The server's metrics have no ${name}.`);
    return Number(line.slice(name.length));
  };
}

/** Counts late ticks as a player sees them. A tick is late if its patch takes more than two batch intervals. */
function countLateTicks(player: LightClient, clock: MatchClock, tally: Tally): void {
  const { state } = player;
  let shownTo = state.clock;
  player.onPatch = () => {
    clock.follow(state, true);
    const span = state.clock - shownTo;
    tally.ticks += ticksIn(span);
    tally.lateAtClient += ticksIn(Math.min(Math.max(clock.now() - 2 * BATCH_MS - shownTo, 0), span));
    shownTo = state.clock;
  };
}

function steer(
  player: LightClient<BricksView>,
  seat: number,
  clock: MatchClock,
  tally: Tally,
  stopped: AbortSignal,
): void {
  const ticks = ticksOf(bricksVersus);
  const pilot = ticks.pilot('medium', new Random(newSecret(), 'bot'));
  // The decoder's objects keep their fields behind getters, which a spread would miss.
  const confirmed = (): unknown => (player.state.view.seats[seat] as unknown as Schema).toJSON();
  const predictor = new Predictor(ticks, JSON.parse(player.state.settings), confirmed(), {
    clock,
    now: () => performance.now(),
    tell(message) {
      tally.inputs++;
      player.send('input', message);
    },
    ask: (message) =>
      player.request('input', message).then(
        () => tally.inputs++,
        () => tally.refused++,
      ),
  });
  player.onMessage = () => tally.refused++;
  // Each player sends on a fixed schedule of their own, which a slow turn of the event loop does not shift.
  const phase = SEND_MS * Math.random();
  const step = (count: number): void => {
    if (stopped.aborted) return;
    if (count % SENDS_PER_CORRECTION === 0) predictor.confirm(confirmed());
    predictor.advance(pilot);
    const wait = SEND_MS - ((performance.now() + phase) % SEND_MS);
    setTimeout(step, Math.max(Math.ceil(wait), 0) + 1, count + 1);
  };
  step(0);
}
