import { BRICK } from '../../shared/bricks/geometry.ts';
import { hitPointsOf, POWERED, UNBREAKABLE } from '../../shared/bricks/layout.ts';
import { fill, GOLD, type Hue, line, oval, repeat, sparkle } from './paint.ts';

type Pen = CanvasRenderingContext2D;

export const JADE: Hue = { light: '#e2fff4', base: '#3dedb0', dark: '#0c9c78', outline: '#03392d' };
export const FROST: Hue = { light: '#f0fbff', base: '#8fdcff', dark: '#3f8fe0', outline: '#0b2a5c' };
export const EMBER: Hue = { light: '#ffc2b0', base: '#ff4d4d', dark: '#b3122f', outline: '#4d0416' };
const STONE: Hue = { light: '#9ba0bd', base: '#62678a', dark: '#3b3f60', outline: '#191b33' };

/** Brick colours, ordered by hit points: warm colours for weak bricks and cooler ones for strong bricks. */
export const BRICK_HUES: Hue[] = [
  { light: '#fff3bd', base: '#ffb637', dark: '#e06f12', outline: '#5c2a00' },
  { light: '#ffb199', base: '#f5403c', dark: '#b01232', outline: '#4d0416' },
  { light: '#ffd0ec', base: '#f55fb4', dark: '#b02088', outline: '#4a0a3c' },
  { light: '#e3c9ff', base: '#9d5cf5', dark: '#5f27c4', outline: '#260a5c' },
  { light: '#d6f3ff', base: '#5cb8ff', dark: '#2466d9', outline: '#071f61' },
  { light: '#b8fff2', base: '#1fbfb4', dark: '#0b7385', outline: '#03303b' },
  { light: '#dcffa8', base: '#62c93e', dark: '#1e8038', outline: '#04381d' },
  { light: '#ffffff', base: '#d9dcf2', dark: '#8d92c2', outline: '#2a2c55' },
  { light: '#b9a27a', base: '#7a5a2e', dark: '#42290f', outline: '#1c1003' },
];

export function brickHue(brick: number): Hue {
  return brick === UNBREAKABLE ? STONE : BRICK_HUES[hitPointsOf(brick) - 1];
}

/** Draws a brick in a box of its own size: a paper lantern on its side, or a block of stone. */
export function paintBrick(pen: Pen, brick: number): void {
  const { width, height } = BRICK;
  const hue = brickHue(brick);
  if (brick === UNBREAKABLE) return paintStone(pen);

  pen.fillStyle = '#8a5a1c';
  pen.fillRect(0.5, 7, width - 1, height - 14);
  const glow = pen.createRadialGradient(width / 2, 10, 1, width / 2, 12, 33);
  [hue.light, hue.base, hue.dark].forEach((colour, stop) => glow.addColorStop(stop / 2, colour));
  pen.beginPath();
  pen.roundRect(2, 1, width - 4, height - 2, 8);
  pen.fillStyle = glow;
  pen.fill();
  stroke(pen, undefined, hue.outline, 1);
  stroke(
    pen,
    'M12 2Q7 12 12 22M21 1.5Q18 12 21 22.5M39 1.5Q42 12 39 22.5M48 2Q53 12 48 22',
    `${hue.dark}88`,
    0.9,
  );
  stroke(pen, 'M11 4.2H49', '#ffffff66', 1.2);

  const points = hitPointsOf(brick);
  if (points > 1) paintNumber(pen, points, hue);
  if (brick > POWERED) paintPowerMark(pen, points > 1);
}

function stroke(pen: Pen, path: string | undefined, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = 'round';
  if (path) pen.stroke(new Path2D(path));
  else pen.stroke();
}

function paintStone(pen: Pen): void {
  pen.fillStyle = STONE.base;
  pen.fillRect(0.5, 0.5, 59, 23);
  stroke(pen, 'M1.5 22V1.5H58', STONE.light, 2);
  stroke(pen, 'M58.5 2V22.5H2M10 17V7H22V13H16M50 7V17H38V11H44M26 17L34 7', STONE.dark, 2);
}

function paintNumber(pen: Pen, points: number, { outline }: Hue): void {
  pen.font = '800 18px system-ui, sans-serif';
  pen.textAlign = 'center';
  pen.strokeStyle = outline;
  pen.lineWidth = 3.5;
  pen.strokeText(String(points), 30, 18.5);
  pen.fillStyle = '#fff';
  pen.fillText(String(points), 30, 18.5);
}

/** Draws the power-up mark: outward arrows, which show that the paddle will widen. */
function paintPowerMark(pen: Pen, numbered: boolean): void {
  const arrows = `M17 7L11 12L17 17M43 7L49 12L43 17${numbered ? '' : 'M12 12H48'}`;
  stroke(pen, arrows, JADE.outline, 5.5);
  stroke(pen, arrows, JADE.base, 2.8);
}

/** Draws the paddle, a lacquered boat with gilt ends, in a box of `width` × `height`. */
export function paintPaddle(pen: Pen, hue: Hue, width: number, height: number): void {
  const lacquer = pen.createLinearGradient(0, 0, 0, height);
  [hue.light, hue.base, hue.dark].forEach((colour, stop) => lacquer.addColorStop(stop / 2, colour));
  pen.beginPath();
  pen.roundRect(0, 0, width, height, [3, 3, 10, 10]);
  pen.fillStyle = lacquer;
  pen.fill();
  pen.clip();
  pen.fillStyle = '#fffbe8';
  pen.fillRect(0, 0, width, 1.5);
  stroke(pen, `M12 0V${height}M${width - 12} 0V${height}`, hue.outline, 1.2);
  pen.fillStyle = hue.outline;
  pen.fill(new Path2D(sparkle(width / 2, height / 2 + 0.5, 5)));
}

/** The night scene behind a field. It is a CSS background so that it is not repainted on every frame. */
export function fieldBackground(): string {
  const scatter = (index: number, step: number, range: number): number =>
    (index * index * step + index * 97) % range;
  const stars = repeat(70, (index) =>
    fill(oval(scatter(index, 37, 719), scatter(index, 53, 541), 0.7 + (index % 3) * 0.35), '#fff', 0.35),
  );
  const farLanterns = repeat(14, (index) => {
    const [x, y] = [scatter(index + 3, 61, 701) + 10, 450 + scatter(index, 29, 131)];
    return fill(`M${x} ${y}h5l-1 7h-3Z`, GOLD.base, 0.22);
  });
  const roofs = repeat(4, (tier) => {
    const [y, reach] = [566 + tier * 20, 20 + tier * 6];
    return fill(
      `M${590 - reach} ${y}Q584 ${y - 3} 590 ${y - 16}Q596 ${y - 3} ${590 + reach} ${y}L602 ${y + 4}v16h-24v-16Z`,
      '#141238',
    );
  });
  const ripples = repeat(16, (index) =>
    line(`M${scatter(index, 43, 680)} ${700 + (index % 4) * 5}h${18 + (index % 3) * 12}`, GOLD.base, 1, 0.16),
  );
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 720">' +
    '<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#090b26"/><stop offset=".55" stop-color="#171748"/><stop offset=".9" stop-color="#47245c"/></linearGradient>' +
    fill('M0 0H720V720H0Z', 'url(#sky)') +
    stars +
    farLanterns +
    fill('M0 620Q70 560 150 604T300 590T470 612T720 580V720H0Z', '#241a4e') +
    roofs +
    fill('M0 650Q110 615 230 648T470 644T720 640V720H0Z', '#141238') +
    fill('M0 690H720V720H0Z', '#0a0c2b') +
    ripples +
    '</svg>';
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}") 0 0 / 100% 100%`;
}
