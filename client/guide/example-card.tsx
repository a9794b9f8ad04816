import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Board, type Cell, cellsOf } from '../../shared/match3/board.ts';
import { isSwap, type Move } from '../../shared/match3/moves.ts';
import type { Step } from '../../shared/match3/resolution.ts';
import { Kind, kindOf } from '../../shared/match3/tiles.ts';
import type { Skin } from '../art/tiles.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { demonstrate } from './demonstrate.ts';
import type { Example } from './examples.ts';

/** A small board before a move, and what the move does to it. */
export function ExampleCard({ example, skin }: { example: Example; skin: Skin }): JSX.Element {
  const { before, cast, moved, after, step } = useMemo(() => demonstrate(example), [example]);
  const kept = [...step.cracked, ...step.created.map(({ cell }) => cell)];
  const featured = [
    ...cast.map((cell) => before.tiles[cell]),
    ...step.created.map(({ tile }) => tile),
  ].filter((tile) => kindOf(tile) !== Kind.plain);
  const lookBefore = (cell: Cell): string =>
    moved.includes(cell) ? 'moved' : cast.includes(cell) ? '' : 'idle';
  const lookAfter = (cell: Cell): string =>
    kept.includes(cell) ? 'kept' : step.removed.includes(cell) ? 'cleared' : 'idle';
  return (
    <li class="example">
      <header>
        <div>
          <h3>{example.title}</h3>
          <p>{example.text}</p>
        </div>
        {featured.map((tile) => (
          <TileIcon tile={tile} skin={skin} />
        ))}
      </header>
      <div class="boards" role="img" aria-label="A small board, before and after the move">
        <SmallBoard board={before} skin={skin} look={lookBefore} move={example.move} />
        <SmallBoard board={after} skin={skin} look={lookAfter} />
      </div>
      <p class="outcome">{describe(step, isSwap(example.move))}</p>
    </li>
  );
}

function describe({ removed, cracked, score }: Step, scored: boolean): string {
  return [
    `Clears ${removed.length} tiles`,
    cracked.length > 0 && `cracks ${cracked.length}`,
    scored && `${score} points`,
  ]
    .filter(Boolean)
    .join(' · ');
}

interface BoardProps {
  board: Board;
  skin: Skin;
  /** Returns the CSS class of a cell. */
  look: (cell: Cell) => string;
  move?: Move;
}

function SmallBoard({ board, skin, look, move }: BoardProps): JSX.Element {
  return (
    <div class="small-board" style={{ '--columns': board.columns }}>
      {cellsOf(board).map((cell) => (
        <span class={look(cell)}>
          <TileIcon tile={board.tiles[cell]} skin={skin} />
        </span>
      ))}
      {move && <Arrow move={move} side={board.columns} />}
    </div>
  );
}

/** Draws an arrow between the two tiles of a swap, or at the end that a line slides toward. */
function Arrow({ move, side }: { move: Move; side: number }): JSX.Element {
  const across = isSwap(move) ? move.from[0] === move.to[0] : move.axis === 'row';
  const [row, column] = isSwap(move)
    ? [0, 1].map((axis) => (move.from[axis] + move.to[axis]) / 2)
    : across
      ? [move.index, side - 0.5]
      : [side - 0.5, move.index];
  return (
    <svg class="arrow" viewBox="-10 -10 20 20" style={{ '--row': row, '--column': column }}>
      <circle r="10" />
      <path
        d={`M-6 0H6m-3-3l3 3l-3 3${isSwap(move) ? 'M-3-3l-3 3l3 3' : ''}`}
        transform={`rotate(${across ? 0 : 90})`}
      />
    </svg>
  );
}
