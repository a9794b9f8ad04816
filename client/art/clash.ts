import { FESTIVAL } from './festival.ts';
import {
  type Figure,
  fill,
  gold,
  type Hue,
  line,
  oval,
  placed,
  shine,
  solid,
  sparkle,
  turned,
} from './paint.ts';

const [RED, GREEN, BLUE, YELLOW] = FESTIVAL.map(({ hue }) => hue);
const GREY: Hue = { light: '#8f8ba6', base: '#67637f', dark: '#46435e', outline: '#22203a' };
const BODY = 'url(#body)';

function sword({ outline, dark }: Hue): string {
  const upright =
    solid('M45 72H55V94H45Z', '#7a2a2a', outline) +
    line('M45 81L55 79M45 87L55 85', '#e09a70', 1.6) +
    solid('M50 -6L65 12L62 68H38L35 12Z', BODY, outline) +
    fill('M50 -6L65 12L62 68H50Z', dark, 0.5) +
    line('M50 8V62', '#ffd9d2', 2.2, 0.9) +
    shine('M46 5L39.5 14L40.5 36', 2.4) +
    gold('M26 61Q50 70 74 61Q79 68 73 73Q50 80 27 73Q21 68 26 61Z') +
    solid(oval(50, 71, 4), '#ff4d5e', outline, 2) +
    gold(oval(50, 97, 7));
  return placed(0.98, turned(45, upright));
}

function potion({ outline, light }: Hue): string {
  const flask = 'M40 20H60V34C74 38 83 49 83 62C83 81 68 92 50 92C32 92 17 81 17 62C17 49 26 38 40 34Z';
  return (
    solid('M41 7H59L57 20H43Z', '#c98a4b', outline) +
    solid(flask, '#b8f0dc', outline) +
    fill('M22 52Q36 45 50 51T78 52C85 72 72 89 50 89C28 89 15 72 22 52Z', BODY) +
    line('M23 52Q36 45 50 51T77 52', light, 2.4) +
    solid('M37 18H63Q66 22 63 26H37Q34 22 37 18Z', '#e6fff6', outline, 4) +
    solid('M46 59H54V66H61V74H54V81H46V74H39V66H46Z', '#fff', '#0e8040', 2) +
    fill(oval(68, 63, 3) + oval(31, 74, 2.2) + oval(56, 42, 2.4), '#fff', 0.7) +
    shine('M24 62Q24 48 36 41', 3.5)
  );
}

function shield({ outline, dark }: Hue): string {
  const plate = 'M50 8C62 16 74 18 86 18C88 54 78 79 50 93C22 79 12 54 14 18C26 18 38 16 50 8Z';
  return (
    solid(plate, '#d5e8ff', outline) +
    fill('M50 8C62 16 74 18 86 18C88 54 78 79 50 93Z', '#8aa9dd') +
    placed(
      0.82,
      solid(plate, BODY, outline, 3) + fill('M50 8C62 16 74 18 86 18C88 54 78 79 50 93Z', dark, 0.4),
    ) +
    solid(sparkle(50, 48, 21), '#f2faff', outline, 2.5) +
    shine('M27 46L26 30Q36 29 44 25')
  );
}

function lightning({ outline, dark }: Hue): string {
  return (
    solid('M42 7H76L60 37H84L31 94L42 57H17Z', BODY, outline, 6) +
    fill('M76 7L60 37H84L31 94L68 44H49L66 7Z', dark, 0.55) +
    shine('M45 13L27 51H40')
  );
}

function pebble({ outline, dark, light }: Hue): string {
  return (
    solid('M21 58C22 43 36 31 53 31C70 31 81 44 80 58C79 71 65 76 49 76C33 76 20 71 21 58Z', BODY, outline) +
    fill('M22 63C38 71 66 69 80 55C81 70 66 76 49 76C35 76 24 72 22 63Z', dark, 0.7) +
    line('M58 33L55 43L61 49', outline, 1.8, 0.5) +
    fill(oval(39, 57, 2) + oval(47, 62, 1.4) + oval(68, 55, 1.6), dark) +
    line('M30 49Q35 41 44 38', light, 2.6)
  );
}

/** The Clash tiles, in the order of `COLOURS`. Clash never deals the sixth colour, so it keeps its festival art. */
export const CLASH: readonly Figure[] = [
  { name: 'sword', hue: RED, markup: sword(RED) },
  { name: 'potion', hue: GREEN, markup: potion(GREEN) },
  { name: 'shield', hue: BLUE, markup: shield(BLUE) },
  { name: 'lightning', hue: YELLOW, markup: lightning(YELLOW) },
  { name: 'pebble', hue: GREY, markup: pebble(GREY) },
  FESTIVAL[5],
];
