import { type Board, cellOf, type Position } from '../../shared/match3/board.ts';
import type { Swap } from '../../shared/match3/swaps.ts';
import { Kind, kindOf, type Tile } from '../../shared/match3/tiles.ts';
import type { Forecast, Judgement } from '../../shared/review/judgement.ts';
import { tileName } from '../art/tiles.ts';

const LIST = new Intl.ListFormat('en-GB');
/** A move with this much extra bomb risk is summarised by the risk, because a bomb matters more than any points. */
const TELLING_RISK = 0.02;

export function describeForecast(board: Board, forecast: Forecast): string {
  return `${describeSwap(board, forecast.move)} ${describeEffects(forecast)}`;
}

function describeSwap(board: Board, { from, to }: Swap): string {
  const [row, column] = from;
  const way =
    to[0] === row ? (to[1] < column ? 'on its left' : 'on its right') : to[0] < row ? 'above' : 'below';
  // Drop the part of a tile's name after the comma, which gives its effect or its counter.
  const name = (position: Position): string =>
    tileName(board.tiles[cellOf(position)], 'festival').split(',')[0];
  return `Swap the ${name(from)} in row ${row + 1}, column ${column + 1} with the ${name(to)} ${way}.`;
}

function describeEffects({ matches, specials, extraMove, points, risk }: Forecast): string {
  const effects = [
    matches.length === 0 ? 'sets off a combination' : `matches ${matches.join(' + ')}`,
    ...specials.map((tile) => `makes a ${specialName(tile)}`),
    ...(extraMove ? ['earns an extra move'] : []),
  ];
  const danger = risk > 0 ? ` A bomb goes off in ${Math.ceil(100 * risk)}% of tries.` : '';
  return `It ${LIST.format(effects)}, for about ${roughly(points)} points.${danger}`;
}

/** A move's judgement, in two or three words. */
export function summarise({ played, better, missed }: Judgement): string {
  if (!better) return 'Best move';
  return played.risk - better.risk >= TELLING_RISK ? 'Risked a bomb' : `Missed ${roughly(missed)}`;
}

function specialName(tile: Tile): string {
  const kind = kindOf(tile);
  return kind === Kind.rainbow ? 'rainbow' : kind === Kind.lantern ? 'lantern' : 'whirl';
}

/** Rounds to the nearest ten, because the sampled estimates are no more precise than that. */
function roughly(points: number): string {
  return Math.max(10 * Math.round(points / 10), 10).toLocaleString('en');
}
