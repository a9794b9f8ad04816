import { type Duel, openDuels, playEvenly, playFlatOut } from '../harness/duels.ts';
import { profiled } from '../harness/profile.ts';
import { type Measured, withLanternfall, withPeer } from '../harness/servers.ts';
import {
  atLeast,
  medians,
  type Options,
  type Report,
  rounded,
  scaled,
  showProgress,
} from '../harness/suite.ts';
import { openPeerDuels } from './peer-client.ts';

const MATCHES = 500;
const MOVES_PER_MATCH_SECOND = 2;
const ROUNDS = 5;
/** Moves in each match, for the warm-up and for one round. A match stays under the 100 moves at which it could end. */
const MOVES = { warmUp: 9, saturated: 18, paced: 14 };
/** The run fails if a server handles less than this share of the paced rate. */
const LEAST_SHARE_OF_RATE = 0.97;
const GOAL_TIMES_BETTER = { cpu: 3, capacity: 4, bytes: 4 };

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
 * Compares our server with boardgame.io running our Duel. Both get newly dealt matches of the same length, and random
 * legal moves from this process. Matches start before the rounds and end after them, so only moves are measured,
 * along with whatever else a server does meanwhile, such as pings and timers.
 */
export function serverSuite(options: Options): Promise<Report> {
  return withLanternfall(({ url, meter }) => {
    const ours = { name: 'lanternfall', url, meter, open: openDuels };
    return options.peer
      ? withPeer('server', (peer) =>
          compare([ours, { ...peer, name: 'boardgame.io', open: openPeerDuels }], options),
        )
      : compare([ours], options);
  });
}

async function compare(sides: Side[], { scale, profile }: Options): Promise<Report> {
  const matches = scaled(MATCHES, scale);
  const perSecond = MOVES_PER_MATCH_SECOND * matches;
  const saturated = await playRounds(sides, { name: 'saturated', matches, moves: MOVES.saturated });
  const paced = await playRounds(sides, { name: 'paced', matches, moves: MOVES.paced, perSecond, profile });

  const timesBetter = ([ours, peer]: Figures[], cost: keyof Round): number =>
    rounded(peer[cost] / ours[cost]);
  const ratios: Report['ratios'] =
    sides.length > 1
      ? {
          cpu: timesBetter(paced, 'cpuUsPerMove'),
          capacity: timesBetter(saturated, 'cpuUsPerMove'),
          bytes: timesBetter(paced, 'bytesPerMove'),
        }
      : undefined;
  const bySide = <T>(figure: (side: number) => T): Record<string, T> =>
    Object.fromEntries(sides.map(({ name }, side) => [name, figure(side)]));
  return {
    title: `${matches} duels, at ${perSecond} moves/s and saturated, median of ${ROUNDS} rounds`,
    figures: {
      'cpu: µs a move': bySide((side) => paced[side].cpuUsPerMove),
      'capacity: moves a CPU second': bySide((side) => rounded(1e6 / saturated[side].cpuUsPerMove)),
      'bytes: to each client a move': bySide((side) => paced[side].bytesPerMove),
      'saturated: moves/s': bySide((side) => saturated[side].movesPerSecond),
      'saturated: cores, server': bySide((side) => saturated[side].serverLoad),
      'saturated: cores, clients': bySide((side) => saturated[side].generatorLoad),
      'not counted: µs to seat and start a match': bySide((side) => paced[side].cpuUsPerStart),
    },
    ratios,
    goals: ratios
      ? Object.entries(GOAL_TIMES_BETTER).map(([name, goal]) =>
          atLeast(`${name}, times better`, ratios[name], goal),
        )
      : [],
    details: { paced: bySide((side) => paced[side]), saturated: bySide((side) => saturated[side]) },
  };
}

/** The sides take turns, round by round, so that a change in the computer's speed affects both. */
async function playRounds(sides: Side[], load: Load): Promise<Figures[]> {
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
