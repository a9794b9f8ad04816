import type { Board } from '../../shared/match3/board.ts';

/** Gives a board's canvas its chequered background in CSS, so that it is not repainted on every frame. */
export function styleTray({ style }: HTMLCanvasElement, { rows, columns }: Board): void {
  style.background = `repeating-conic-gradient(#22245a 0 25%, #181a45 0 50%) 0 0 / ${200 / columns}% ${200 / rows}%`;
  style.borderRadius = `${16 / columns}% / ${16 / rows}%`;
}
