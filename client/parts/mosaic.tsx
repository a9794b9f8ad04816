import type { JSX } from 'preact';
import { BRICK_HUES } from '../art/bricks.ts';
import { GOLD } from '../art/paint.ts';

/** The emblem of a brick mode: a few rows of bricks, a paddle and a ball. */
export function Mosaic({ rows }: { rows: string[] }): JSX.Element {
  return (
    <svg class="mosaic" viewBox="0 0 200 64">
      {rows.flatMap((line, row) =>
        [...line].map((points, column) => {
          const fill = BRICK_HUES[Number(points) - 1]?.base;
          return fill && <rect x={25 * column} y={12 * row} width="23" height="10" rx="4" fill={fill} />;
        }),
      )}
      <path d="M84 57L108 42" stroke={GOLD.base} stroke-width="3" stroke-linecap="round" opacity=".4" />
      <circle cx="108" cy="42" r="4" fill="#fff" />
      <rect x="60" y="58" width="44" height="6" rx="3" fill={GOLD.base} />
    </svg>
  );
}
