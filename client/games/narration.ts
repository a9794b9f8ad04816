import { sum } from '../../shared/game/sum.ts';
import { type Board, cellsOf, positionOf } from '../../shared/match3/board.ts';
import { type MoveSteps, unpackSteps } from '../../shared/match3/move-steps.ts';
import { unpackBoard } from '../../shared/match3/notation.ts';
import type { PlayfieldView } from '../../shared/match3/playfield.ts';
import { counterOf, Kind, kindOf } from '../../shared/match3/tiles.ts';
import { type Skin, tileName } from '../art/tiles.ts';
import type { Feed } from '../feeds/feed.ts';
import { moveName, placeName, plural } from '../views/wording.ts';

/** A bomb with this many moves left, or fewer, is announced after every move. */
const BOMB_WARNING = 3;

export function nameOf({ players, seat: own }: Pick<Feed, 'players' | 'seat'>, seat: number): string {
  return seat === own ? 'You' : players[seat].name;
}

/** Describes what happened on a board between two views, or returns `''` if nothing did. */
export function tellMove(
  who: string,
  before: PlayfieldView,
  after: PlayfieldView,
  skin: Skin = 'festival',
): string {
  if (after.n === before.n) return '';
  const bombs = tellBombs(unpackBoard(after.board));
  if (after.n !== before.n + 1) return ['The board has changed.', ...bombs].join(' ');
  if (after.account === '') return [`${who} ran out of time.`, ...bombs].join(' ');
  const steps = unpackSteps(after.account);
  const move = moveName(unpackBoard(before.board), steps.move, skin);
  return [`${who} moved ${move}.`, ...tellOutcome(steps, skin), ...bombs].join(' ');
}

function tellOutcome({ steps, shuffled }: MoveSteps, skin: Skin): string[] {
  const [fired, cleared, cracked] = (['blasts', 'removed', 'cracked'] as const).map(
    (list) => steps.flatMap((step): unknown[] => step[list]).length,
  );
  const score = sum(steps.map((step) => step.score));
  const cascade = steps.length > 1 ? ` in a cascade of ${steps.length}` : '';
  // Clash keeps no score.
  const points = skin === 'clash' ? '' : `, for ${plural(score, 'point')}`;
  return [
    fired > 0 ? `Set off ${plural(fired, 'blast')}.` : '',
    `Cleared ${plural(cleared, 'tile')}${cascade}${points}.`,
    cracked > 0 ? `Cracked the ice on ${plural(cracked, 'tile')}.` : '',
    ...steps.flatMap(({ created }) => created.map(({ tile }) => `New ${tileName(tile, skin)}.`)),
    shuffled ? 'No move was left, so the board was shuffled.' : '',
  ].filter(Boolean);
}

function tellBombs(board: Board): string[] {
  return cellsOf(board, (tile) => kindOf(tile) === Kind.bomb && counterOf(tile) <= BOMB_WARNING).map(
    (cell) => {
      const count = counterOf(board.tiles[cell]);
      const fate = count === 0 ? 'exploded' : `has ${plural(count, 'move')} left`;
      return `The bomb at ${placeName(positionOf(cell))} ${fate}.`;
    },
  );
}
