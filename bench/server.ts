import { type Duel, openDuels, playEvenly, playFlatOut } from './duel-load.ts';
import { profiled } from './profile.ts';
import { openPeerDuels } from './server-peer-client.ts';
import { type Measured, withLanternfall, withPeer } from './servers.ts';
import { medians, type Options, type Report, rounded, scaled, showProgress } from './suite.ts';

const MATCHES = 500;
const MOVES_PER_MATCH_SECOND = 2;
const ROUNDS = 5;
/** Moves in each match. With the warm-up, neither load reaches the 100 at which a match could end. */
const MOVES = { warmUp: 9, saturated: 18, paced: 14 };
const LEAST_SHARE_OF_RATE = 0.97;

interface Side extends Measured {
  name: string;
  open: (url: string, count: number) => Promise<Duel[]>;
}

type Round = Record<
  'cpuUsPerMove' | 'bytesPerMove' | 'movesPerSecond' | 'serverLoad' | 'generatorLoad',
  number
>;
type Figures = Round & { cpuUsPerStart: number; rounds: number[] };

interface Load {
  name: string;
  matches: number;
  moves: number;
  /** Without a rate, each match moves as fast as it is answered. */
  perSecond?: number;
  profile?: string;
}

/**
 * Our server against boardgame.io running our Duel. Both get newly dealt matches of the same length, and random legal
 * moves from this process. Matches start before the rounds and end after them, so neither counts toward a move. All
 * else that a server does meanwhile counts, such as its pings and timers.
 */
export function serverSuite(options: Options): Promise<Report> {
  return withLanternfall(({ url, meter }) => {
    const ours = { name: 'lanternfall', url, meter, open: openDuels };
    return options.peer
      ? withPeer('server-peer', (peer) =>
          compare([ours, { ...peer, name: 'boardgame.io', open: openPeerDuels }], options),
        )
      : compare([ours], options);
  });
}

async function compare(sides: Side[], { scale, profile }: Options): Promise<Report> {
  const matches = scaled(MATCHES, scale);
  const perSecond = MOVES_PER_MATCH_SECOND * matches;
  const saturated = await race(sides, { name: 'saturated', matches, moves: MOVES.saturated });
  const paced = await race(sides, { name: 'paced', matches, moves: MOVES.paced, perSecond, profile });

  const timesBetter = ([ours, peer]: Figures[], cost: keyof Round): number =>
    rounded(peer[cost] / ours[cost]);
  const ratios =
    sides.length > 1
      ? {
          cpu: timesBetter(paced, 'cpuUsPerMove'),
          capacity: timesBetter(saturated, 'cpuUsPerMove'),
          bytes: timesBetter(paced, 'bytesPerMove'),
        }
      : undefined;
  const bySide = <T>(figure: (side: number) => T): Record<string, T> =>
    Object.fromEntries(sides.map(({ name }, side) => [name, figure(side)]));
  const row = (figure: (side: number) => number, ratio?: number): object => ({
    ...bySide(figure),
    ...(ratio && { 'times better': ratio }),
  });
  const capacity = (side: number): number => rounded(1e6 / saturated[side].cpuUsPerMove);
  return {
    title: `${matches} duels, at ${perSecond} moves/s and saturated, median of ${ROUNDS} rounds`,
    table: {
      'cpu: µs a move': row((side) => paced[side].cpuUsPerMove, ratios?.cpu),
      'capacity: moves a CPU second': row(capacity, ratios?.capacity),
      'bytes: to each client a move': row((side) => paced[side].bytesPerMove, ratios?.bytes),
      'saturated: moves/s': row((side) => saturated[side].movesPerSecond),
      'saturated: cores, server': row((side) => saturated[side].serverLoad),
      'saturated: cores, clients': row((side) => saturated[side].generatorLoad),
      'not counted: µs to seat and start a match': row((side) => paced[side].cpuUsPerStart),
    },
    results: {
      ratios,
      matches,
      perSecond,
      capacity: bySide(capacity),
      paced: bySide((side) => paced[side]),
      saturated: bySide((side) => saturated[side]),
    },
  };
}

/** The sides take turns, round by round, so that a change in the computer's speed falls on both. */
async function race(sides: Side[], load: Load): Promise<Figures[]> {
  const runs: { side: Side; duels: Duel[]; cpuUsPerStart: number; rounds: Round[] }[] = [];
  for (const side of sides) {
    showProgress(`server: starting ${load.matches} duels on ${side.name}…`);
    const { outcome: duels, cpuUs } = await side.meter.cost(() => side.open(side.url, load.matches));
    await playFlatOut(duels, MOVES.warmUp);
    runs.push({ side, duels, cpuUsPerStart: rounded(cpuUs / load.matches), rounds: [] });
  }
  await profiled(sides[0].meter, load.profile, async () => {
    for (let round = 1; round <= ROUNDS; round++) {
      showProgress(`server: ${load.name}, round ${round}…`);
      for (const { side, duels, rounds } of runs) rounds.push(await playRound(side, duels, load));
    }
  });
  await Promise.all(runs.flatMap(({ duels }) => duels.map((duel) => duel.close())));

  return runs.map(({ side, cpuUsPerStart, rounds }) => {
    const figures = medians(rounds);
    if (load.perSecond && figures.movesPerSecond < LEAST_SHARE_OF_RATE * load.perSecond)
      throw new Error(`${side.name} took ${figures.movesPerSecond} moves a second, of ${load.perSecond}.`);
    return { ...figures, cpuUsPerStart, rounds: rounds.map(({ cpuUsPerMove }) => rounded(cpuUsPerMove)) };
  });
}

async function playRound({ meter }: Side, duels: Duel[], { moves, perSecond }: Load): Promise<Round> {
  const { cpuUs, bytes, seconds, serverLoad, generatorLoad } = await meter.cost<unknown>(() =>
    perSecond ? playEvenly(duels, moves, perSecond) : playFlatOut(duels, moves),
  );
  const played = moves * duels.length;
  return {
    cpuUsPerMove: cpuUs / played,
    bytesPerMove: bytes / played / 2,
    movesPerSecond: played / seconds,
    serverLoad,
    generatorLoad,
  };
}
