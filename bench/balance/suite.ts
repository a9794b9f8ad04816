// The `balance` and `campaign` suites play bots against each other offline, and give the figures in docs/modes.md.
import { randomUUID } from 'node:crypto';
import { selfplay } from '../../shared/bots/selfplay.ts';
import { type Mode, type Skill, SKILLS } from '../../shared/game/mode.ts';
import { LEVELS } from '../../shared/modes/campaign-levels.ts';
import { campaign } from '../../shared/modes/campaign.ts';
import { clash } from '../../shared/modes/clash.ts';
import { duel } from '../../shared/modes/duel.ts';
import { race } from '../../shared/modes/race.ts';
import {
  atMost,
  median,
  type Options,
  type Report,
  rounded,
  scaled,
  showProgress,
} from '../harness/suite.ts';

const GAMES = { even: 10_000, uneven: 1000, eachPairing: 200, eachLevel: 1000 };
/** Two points are four standard errors of a win rate over 10,000 games, so chance alone will not miss this goal. */
const GOAL_POINTS_FROM_EVEN = 2;
const LEVELS_PER_GROUP = 5;

export function balanceSuite({ scale }: Options): Report {
  const figures: Report['figures'] = {};
  for (const mode of [duel, race, clash] as Mode[]) {
    // People are seldom evenly matched, so a game's length is taken over every pairing of the bots.
    const lengths = SKILLS.flatMap((first) =>
      SKILLS.flatMap((second) => play(mode, {}, [first, second], scaled(GAMES.eachPairing, scale)).seconds),
    );
    figures[mode.id] = {
      firstSeatWins: play(mode, {}, ['medium', 'medium'], scaled(GAMES.even, scale)).wins,
      hardBeatsEasy: play(mode, {}, ['hard', 'easy'], scaled(GAMES.uneven, scale)).wins,
      medianSeconds: Math.round(median(lengths)),
    };
  }
  return {
    title: 'wins in per cent, between bots at a human pace',
    figures,
    goals: Object.entries(figures).map(([mode, { firstSeatWins }]) =>
      atMost(
        `${mode}, first seat's points from 50%`,
        rounded(Math.abs(firstSeatWins - 50)),
        GOAL_POINTS_FROM_EVEN,
      ),
    ),
  };
}

export function campaignSuite({ scale }: Options): Report {
  const games = scaled(GAMES.eachLevel, scale);
  const winRates = LEVELS.map((_, index) => play(campaign, { level: index + 1 }, ['medium'], games).wins);
  const figures: Report['figures'] = {};
  for (let start = 0; start < winRates.length; start += LEVELS_PER_GROUP) {
    const group = winRates.slice(start, start + LEVELS_PER_GROUP);
    figures[`levels ${start + 1}–${start + group.length}`] = {
      ...Object.fromEntries(group.map((wins, index) => [index + 1, wins])),
      mean: rounded(group.reduce((sum, wins) => sum + wins) / group.length),
    };
  }
  const means = Object.values(figures).map(({ mean }) => mean);
  const easier = means.slice(1).filter((mean, previous) => mean > means[previous]);
  return {
    title: `the medium bot's wins in per cent, over ${games} games a level`,
    figures,
    goals: [atMost('groups of levels that are easier than the group before', easier.length, 0)],
  };
}

/** Returns the first seat's share of wins, in per cent, and the length of each game. */
function play(
  mode: Mode,
  options: object,
  skills: Skill[],
  games: number,
): { wins: number; seconds: number[] } {
  showProgress(`${mode.id} ${JSON.stringify(options)}: ${games} games of ${skills.join(' against ')}`);
  const settings = mode.options.parse(options);
  let wins = 0;
  const seconds = Array.from({ length: games }, () => {
    const { result, inputs } = selfplay(mode, settings, skills, randomUUID());
    if (result.winner === 0) wins++;
    return inputs.at(-1)!.at / 1000;
  });
  return { wins: Math.round((1000 * wins) / games) / 10, seconds };
}
