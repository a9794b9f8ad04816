import { ok } from 'node:assert';
import { performance } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import type { Schema } from '@colyseus/schema';
import { newSecret } from '../server/platform/ids.ts';
import type { MatchClock } from '../shared/game/clock.ts';
import { ticksOf } from '../shared/game/mode.ts';
import { Random } from '../shared/game/random.ts';
import { ticksIn } from '../shared/game/ticks.ts';
import type { BricksView } from '../shared/modes/bricks-common.ts';
import { bricksVersus } from '../shared/modes/bricks-versus.ts';
import { Predictor } from '../shared/protocol/predictor.ts';
import { clockRuns } from '../shared/protocol/state.ts';
import { until } from '../tests/support/until.ts';
import type { LightClient } from './light-client.ts';
import { startMatches } from './players.ts';
import { profiled } from './profile.ts';
import { AS_OPERATOR, withLanternfall } from './servers.ts';
import { type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const MATCHES = 250;
const OPTIONS = { seconds: 300 };
const SECONDS = { warmUp: 10, timed: 30 };
/** A browser that draws 60 frames a second sends its intents on every third. */
const SEND_MS = 50;
/** A browser corrects its prediction on every patch. This sends as much for less work. */
const SENDS_PER_CORRECTION = 5;
/** The server plays ticks on a beat. They are late if theirs runs this long after it was due, when the next is. */
const BEAT_MS = 50;
const TARGET_PERCENT = 1;
/** Past this, the generator's one thread is not keeping up. */
const MOST_BUSY = 0.9;

interface Tally {
  ticks: number;
  lateAtClient: number;
  inputs: number;
  refused: number;
}

/** Holds many brick matches in one server, with every paddle steered through the client's own predictor. */
export function fieldsSuite({ scale, profile }: Options): Promise<Report> {
  return withLanternfall(async ({ url, meter }) => {
    const count = scaled(MATCHES, scale);
    showProgress(`fields: starting ${count} matches…`);
    const matches = await startMatches<BricksView>(url, count, { mode: bricksVersus.id, options: OPTIONS });
    await until(() => matches.every(({ clock }) => clock.countdown === 0));
    const tally: Tally = { ticks: 0, lateAtClient: 0, inputs: 0, refused: 0 };
    const players = matches.flatMap(({ players }) => players);
    const stop = new AbortController();
    for (const { players, clock } of matches) {
      countLateTicks(players[0], clock, tally);
      players.forEach((player, seat) => steer(player, seat, clock, tally, stop.signal));
    }
    try {
      await delay(1000 * SECONDS.warmUp);
      const { outcome, cpuUs, bytes, seconds, serverLoad, generatorLoad } = await profiled(
        meter,
        profile,
        () => meter.cost(() => observe(url, tally)),
      );
      ok(
        players.every(({ socket, state }) => socket.readyState === socket.OPEN && clockRuns(state)),
        'A player was dropped, or a match stopped.',
      );
      const perFieldSecond = (total: number): number => rounded(total / players.length / seconds);
      const figures = {
        latePercent: outcome.percentLaterThan(BEAT_MS),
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
        generatorRanOut: outcome.busy > MOST_BUSY,
      };
      return {
        title: `${count} two-player brick matches for ${SECONDS.timed} s. Ticks are late if their beat runs over ${BEAT_MS} ms after it was due (target: under ${TARGET_PERCENT}%)`,
        table: Object.fromEntries(Object.entries(figures).map(([name, measured]) => [name, { measured }])),
        results: { matches: count, lateMs: BEAT_MS, ...figures, targetPercent: TARGET_PERCENT },
      };
    } finally {
      stop.abort();
      for (const player of players) player.close();
    }
  });
}

interface Observed extends Tally {
  /** The share of the time in which this process's event loop was not waiting. */
  busy: number;
  percentLaterThan(ms: number): number;
}

async function observe(url: string, tally: Tally): Promise<Observed> {
  const earlier = await countBeats(url);
  for (const name of Object.keys(tally) as (keyof Tally)[]) tally[name] = 0;
  const loop = performance.eventLoopUtilization();
  await delay(1000 * SECONDS.timed);
  const seen = { ...tally, busy: performance.eventLoopUtilization(loop).utilization };
  const later = await countBeats(url);
  const within = (bound: string): number => later(bound) - earlier(bound);
  return { ...seen, percentLaterThan: (ms) => rounded(100 * (1 - within(`${ms / 1000}`) / within('+Inf'))) };
}

/** Reads the server's own histogram of lateness, which a slow client cannot affect. */
async function countBeats(url: string): Promise<(boundSeconds: string) => number> {
  const response = await fetch(`${url}/metrics`, { headers: AS_OPERATOR });
  const lines = (await response.text()).split('\n');
  return (bound) => {
    const name = `lanternfall_tick_lateness_seconds_bucket{le="${bound}"}`;
    const line = lines.find((candidate) => candidate.startsWith(name));
    ok(line, `The server's metrics have no ${name}.`);
    return Number(line.slice(name.length));
  };
}

/** The same as a player sees it: a patch answers for the ticks since the last, which should wait one beat at most. */
function countLateTicks(player: LightClient, clock: MatchClock, tally: Tally): void {
  const { state } = player;
  let shownTo = state.clock;
  player.onPatch = () => {
    clock.follow(state, true);
    const span = state.clock - shownTo;
    tally.ticks += ticksIn(span);
    tally.lateAtClient += ticksIn(Math.min(Math.max(clock.now() - 2 * BEAT_MS - shownTo, 0), span));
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
  // Each player has a beat of their own, which a slow turn of the event loop does not shift.
  const phase = SEND_MS * Math.random();
  const beat = (count: number): void => {
    if (stopped.aborted) return;
    if (count % SENDS_PER_CORRECTION === 0) predictor.confirm(confirmed());
    predictor.advance(pilot);
    const wait = SEND_MS - ((performance.now() + phase) % SEND_MS);
    setTimeout(beat, Math.max(Math.ceil(wait), 0) + 1, count + 1);
  };
  beat(0);
}
