import { randomUUID } from 'node:crypto';
import { selfplay } from '../shared/bots/selfplay.ts';
import { type Mode, type Skill, SKILLS } from '../shared/game/mode.ts';
import { LEVELS } from '../shared/modes/campaign-levels.ts';
import { campaign } from '../shared/modes/campaign.ts';
import { clash } from '../shared/modes/clash.ts';
import { duel } from '../shared/modes/duel.ts';
import { race } from '../shared/modes/race.ts';
import { median, showProgress, type Suite } from './suite.ts';

/** The first seat's share of wins, in per cent, and the length of each game. */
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

/** Stands in for games between people, who are seldom evenly matched. */
function typicalSeconds(mode: Mode): number {
  return median(
    SKILLS.flatMap((first) => SKILLS.flatMap((second) => play(mode, {}, [first, second], 200).seconds)),
  );
}

export const balanceSuite: Suite = () => {
  const rows = [duel, race, clash].map((mode: Mode): [string, object] => {
    const even = play(mode, {}, ['medium', 'medium'], 10_000);
    const uneven = play(mode, {}, ['hard', 'easy'], 1000);
    return [
      mode.id,
      {
        firstSeatWins: even.wins,
        hardBeatsEasy: uneven.wins,
        medianSeconds: Math.round(typicalSeconds(mode)),
      },
    ];
  });
  const table = Object.fromEntries(rows);
  return Promise.resolve({
    title: 'wins in per cent, between bots at a human pace',
    table,
    results: { modes: table },
  });
};

export const campaignSuite: Suite = () => {
  const winRates = LEVELS.map((_, index) => play(campaign, { level: index + 1 }, ['medium'], 1000).wins);
  return Promise.resolve({
    title: "the medium bot's wins in per cent, over 1,000 games a level",
    table: Object.fromEntries(winRates.map((wins, index) => [index + 1, { wins }])),
    results: { winRates },
  });
};
