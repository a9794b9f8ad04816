import {
  type Figure,
  fill,
  GOLD,
  gold,
  type Hue,
  line,
  oval,
  placed,
  polar,
  repeat,
  shine,
  solid,
  sparkle,
  turned,
  withMirror,
} from './paint.ts';

const RED: Hue = { light: '#ff9a8c', base: '#f5283c', dark: '#a50b2e', outline: '#4d0416' };
const GREEN: Hue = { light: '#d0ff8f', base: '#41cf4e', dark: '#0e8040', outline: '#04381d' };
const BLUE: Hue = { light: '#b0efff', base: '#2aa3ff', dark: '#1553d6', outline: '#071f61' };
const YELLOW: Hue = { light: '#fffde0', base: '#ffe433', dark: '#f0ac00', outline: '#664000' };
const PURPLE: Hue = { light: '#f9d4ff', base: '#c45cff', dark: '#7723d1', outline: '#300a61' };
const ORANGE: Hue = { light: '#ffcb85', base: '#ff8419', dark: '#d94e05', outline: '#591f00' };
const BODY = 'url(#body)';

function drum({ outline, dark }: Hue): string {
  const barrel = 'M19 27C7 44 7 62 20 79C31 94 69 94 80 79C93 62 93 44 81 27Z';
  const studs = (y: number, reach: number): string =>
    repeat(5, (index) => gold(oval(50 + (index - 2) * reach, y - 1.7 * (index - 2) ** 2, 2.3), 1.6));
  return (
    solid(barrel, BODY, outline) +
    withMirror(line('M29 38Q22 60 31 84M43 40Q41 62 43 87', dark, 1.6, 0.6)) +
    line('M18 74C32 88 68 88 82 74', outline, 1.8, 0.5) +
    studs(49, 14.5) +
    studs(78, 13.5) +
    solid(oval(50, 25, 32, 14), dark, outline) +
    fill(oval(50, 24, 30, 12), '#ff6b62') +
    solid(oval(50, 24, 23, 8), '#ffe9d1', outline, 1.5) +
    fill(oval(50, 24, 8, 3), '#f5283c') +
    shine('M17 51Q16 58 19 65')
  );
}

function leaf({ outline, dark, light }: Hue): string {
  const blade = 'M88 10C62 12 30 12 17 38C9 54 14 70 23 77C33 88 54 90 68 78C87 62 84 36 88 10Z';
  return (
    line('M26 74Q19 83 11 88', outline, 10) +
    solid(blade, BODY, outline) +
    fill('M88 10C84 36 87 62 68 78C54 90 33 88 23 77Q54 50 88 10Z', dark, 0.4) +
    line(
      'M36 65Q31 52 33 39M49 52Q45 40 48 28M62 39Q60 30 63 22M36 65Q46 73 57 72M49 52Q60 59 71 56M62 39Q69 43 77 40',
      light,
      2,
      0.75,
    ) +
    line('M26 74Q19 83 11 88', '#6fd45a', 4.5) +
    fill('M21 76Q52 47 80 19Q56 50 25 79Z', '#e8ffc4') +
    shine('M20 47Q23 33 35 26')
  );
}

function koi({ outline, dark, light }: Hue): string {
  const fin = (path: string): string => solid(path, '#7fdcff', outline, 4.5);
  const scales = [
    [47, 38],
    [47, 50],
    [47, 62],
    [56, 44],
    [56, 56],
  ];
  return turned(
    22,
    fin('M66 50C72 34 84 26 96 27C94 38 90 44 86 50C90 56 94 62 96 73C84 74 72 66 66 50Z') +
      line('M75 47L89 33M77 50H83M75 53L89 67', dark, 1.6, 0.7) +
      fin('M32 28C38 14 54 12 66 17C61 23 61 30 62 37Z') +
      line('M43 25L50 18M52 27L58 20', dark, 1.6, 0.7) +
      fin('M36 72C39 83 49 87 58 86C55 80 55 72 56 65Z') +
      solid('M5 52C9 32 26 23 42 25C58 27 68 39 76 50C68 62 58 75 40 76C24 77 9 69 5 52Z', BODY, outline) +
      fill('M7 58C24 70 52 72 72 55C64 66 55 75 40 76C25 77 12 70 7 58Z', '#dff8ff', 0.6) +
      line(scales.map(([x, y]) => `M${x} ${y - 5}q7 5 0 10`).join(''), light, 2, 0.9) +
      line('M34 33Q44 50 34 68M7 56Q12 59 16 57', outline, 2, 0.6) +
      solid(oval(22, 46, 6), '#fff', outline, 2) +
      fill(oval(21, 46, 3.6), outline) +
      fill(oval(20, 44.5, 1.3), '#fff') +
      shine('M20 34Q28 29 37 29'),
  );
}

function star({ outline, dark }: Hue): string {
  const point = (index: number): string => polar(index * 36, index % 2 === 0 ? 44 : 23, 50, 54);
  const shape = `M${repeat(10, (index) => `${point(index)} `)}Z`;
  return (
    line(shape, outline, 10) +
    solid(shape, BODY, '#ffd429', 5) +
    repeat(5, (arm) => fill(`M50 54L${point(2 * arm)} ${point(2 * arm + 1)}Z`, dark, 0.6)) +
    repeat(5, (arm) => fill(`M50 54L${point(2 * arm)} ${point(2 * arm - 1)}Z`, '#fff', 0.25)) +
    fill(sparkle(50, 54, 13), '#fff', 0.9) +
    shine('M47 17L39 35L20 39', 2.5)
  );
}

function lotus({ outline, light, dark }: Hue): string {
  const petal = (path: string, vein: string): string =>
    solid(path, BODY, outline, 4.5) + line(vein, light, 1.8, 0.75);
  return (
    withMirror(
      solid('M50 82C38 94 18 91 9 78C22 70 40 72 50 82Z', dark, outline, 4.5) +
        petal('M50 80C22 72 14 44 21 20C42 26 56 50 50 80Z', 'M26 29Q27 44 33 54') +
        petal('M50 84C24 87 7 70 5 47C26 46 44 62 50 84Z', 'M12 53Q20 70 36 77'),
    ) +
    petal('M50 9C73 30 76 62 50 84C24 62 27 30 50 9Z', 'M50 30V66') +
    fill('M50 44C59 54 60 70 50 81C40 70 41 54 50 44Z', '#ffe6fb', 0.75) +
    gold(oval(50, 80, 7, 5.5), 3) +
    shine('M45 22Q38 32 37 43')
  );
}

function fan({ outline, dark }: Hue): string {
  const pleats = 8;
  const at = (pleat: number, distance: number): string => polar(-52 + pleat * 13, distance, 50, 76);
  const edge = repeat(
    pleats,
    (pleat) => `Q${at(pleat + 0.5, 66)} ${at(pleat + 1, pleat === pleats - 1 ? 57 : 60)}`,
  );
  return (
    solid('M50 76L42 90Q50 94 58 90Z', '#a84a12', outline) +
    solid(`M50 78L${at(0, 57)}${edge}Z`, BODY, outline) +
    repeat(pleats, (pleat) => fill(`M50 76L${at(pleat + 0.5, 62)} ${at(pleat + 1, 58)}Z`, dark, 0.45)) +
    line(`M${at(0.2, 49)}A49 49 0 0 1 ${at(7.8, 49)}`, '#fff0cf', 2.6, 0.9) +
    solid(`M50 78L${at(0, 23)}A23 23 0 0 1 ${at(pleats, 23)}Z`, GOLD.light, outline, 2) +
    line(
      repeat(3, (rib) => `M50 77L${at(2 * rib + 2, 23)}`),
      '#a84a12',
      2,
    ) +
    gold(oval(50, 77, 5), 3) +
    shine(`M${at(1, 56)}A56 56 0 0 1 ${at(3, 57)}`, 2.2)
  );
}

/** In the order of `COLOURS`. */
export const FESTIVAL: readonly Figure[] = [
  { name: 'red drum', hue: RED, markup: drum(RED) },
  { name: 'green leaf', hue: GREEN, markup: leaf(GREEN) },
  { name: 'blue koi', hue: BLUE, markup: placed(0.97, koi(BLUE), 47, 48) },
  { name: 'yellow star', hue: YELLOW, markup: star(YELLOW) },
  { name: 'purple lotus', hue: PURPLE, markup: lotus(PURPLE) },
  { name: 'orange fan', hue: ORANGE, markup: fan(ORANGE) },
];
