import { line } from './paint.ts';

/** Pen strokes in a box of 10 × 18, so that no tile depends on an installed font. */
const STROKES: Record<string, string> = {
  0: 'M5 0C-1.5 0 -1.5 18 5 18C11.5 18 11.5 0 5 0Z',
  1: 'M2 3.5L6.5 0V18',
  2: 'M0.5 4C1 -1.5 10 -1.5 9.5 5C9 9 3 13 0.5 18H10',
  3: 'M0.5 2C4 -2 10 0 9 5Q8 8 4.5 8.5Q10 9 9.7 13.5C9 19 3 19 0 16',
  4: 'M7.5 18V0L-0.5 12.5H10.5',
  5: 'M9 0H2L1 8C12 4 13 18 4.5 18Q2 18 0.5 16.5',
  6: 'M8 0C0 1 -2 18 5 18C12 18 11 4 0.8 10',
  7: 'M0 0H10L3.5 18',
  8: 'M5 8.3C-1 7 0 0 5 0C10 0 11 7 5 8.3C-2 10 -1 18 5 18C11 18 12 10 5 8.3Z',
  9: 'M2 18C10 17 12 0 5 0C-2 0 -1 14 9.2 8',
  '×': 'M1 7L9 16M9 7L1 16',
};
const ADVANCE = 14.5;

/** Draws digits and `×`, centred on `x`, `y`. */
export function numerals(text: string, x: number, y: number, height: number, colour: string): string {
  const width = (text.length - 1) * ADVANCE + 10;
  const glyphs = [...text].map(
    (glyph, index) =>
      `<g transform="translate(${index * ADVANCE - width / 2} -9)">${line(STROKES[glyph], colour, 3.8)}</g>`,
  );
  return `<g transform="translate(${x} ${y})scale(${height / 18})">${glyphs.join('')}</g>`;
}
