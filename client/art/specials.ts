import { FESTIVAL } from './festival.ts';
import { numerals } from './numerals.ts';
import {
  type Figure,
  fill,
  GOLD,
  gold,
  gradient,
  halo,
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

/** A bomb turns red when it has this many moves left, or fewer. */
const URGENT = 3;

export function whirl({ hue, markup }: Figure, degrees: 0 | 90): string {
  const arrows = 'M2 50L23 21V32H77V21L98 50L77 79V68H23V79Z';
  const gusts = 'M32 22H50M57 22H68M32 78H43M50 78H68';
  const ribbon =
    solid(arrows, '#fff', hue.outline, 3.5) +
    withMirror(fill('M9 50L19 36V64Z', hue.base)) +
    line('M23 41H77M23 50H77M23 59H77', hue.base, 4) +
    line(gusts, hue.light, 3);
  return halo(`${hue.base}b0`) + turned(degrees, ribbon) + placed(0.68, markup);
}

export function lantern({ hue, markup }: Figure): string {
  const rays = repeat(4, (ray) => turned(45 + ray * 90, solid('M50 -11L58 14H42Z', '#fff3bd', GOLD.dark, 2)));
  return (
    halo('#ffd977') +
    rays +
    gold('M45 88H55L58 98H42Z', 3) +
    solid(oval(50, 49, 42, 36), 'url(#body)', hue.outline, 4.5) +
    line(oval(50, 49, 34, 36) + oval(50, 49, 22, 36), hue.dark, 1.8, 0.8) +
    fill(oval(50, 49, 29), '#fff6d8', 0.4) +
    fill(oval(50, 49, 25), '#fffbe9', 0.9) +
    placed(0.54, markup, 50, 49) +
    gold('M35 6H65L68 16H32Z') +
    gold('M32 82H68L65 90H35Z') +
    shine('M14 43Q17 30 27 23')
  );
}

export function multiplier({ markup }: Figure): string {
  return (
    halo('#ffc85790') +
    placed(0.88, markup, 46, 45) +
    gold('M60 62H82A16 16 0 0 1 82 95H60A16 16 0 0 1 60 62Z') +
    numerals('×2', 71, 78.5, 21, '#4a2300') +
    fill(sparkle(86, 16, 11) + sparkle(12, 84, 8), GOLD.light)
  );
}

export function frozen({ markup }: Figure, layers: number): string {
  const ice = gradient('ice', { light: '#fff', base: '#bdeeff', dark: '#62b8f0' });
  if (layers === 1) {
    const chipped = 'M15 6H56L63 14L71 6H85L94 15V52L87 60L94 68V85L85 94H40L32 87L25 94H15L6 85V15Z';
    return (
      ice +
      fill(chipped, '#8fd3ff', 0.35) +
      placed(0.84, markup) +
      fill(chipped, 'url(#ice)', 0.2) +
      line(chipped, '#cdf2ff', 2.6) +
      line(
        'M63 14L55 31L62 42L51 54M55 31L42 34M87 60L72 62L62 42M32 87L37 72L27 62M37 72L49 69',
        '#fff',
        2,
        0.9,
      )
    );
  }
  const block = 'M14 3H86L97 14V86L86 97H14L3 86V14Z';
  const face = 'M20 13H80L87 20V80L80 87H20L13 80V20Z';
  return (
    ice +
    fill(block, '#8fd3ff', 0.6) +
    placed(0.78, markup) +
    fill(block, 'url(#ice)', 0.28) +
    `<path d="${block}${face}" fill="url(#ice)" fill-rule="evenodd"/>` +
    fill('M97 14V86L86 97H14L20 87H80L87 80V20Z', '#3d8fd6', 0.4) +
    line(block, '#1d5c9e', 2) +
    line(face, '#fff', 1.6) +
    fill('M13 44L44 13H56L13 56ZM13 62L62 13H66L13 66Z', '#fff', 0.35) +
    fill('M20 13H42L37 25L33 17L28 30L24 17Z' + sparkle(80, 79, 12), '#fff')
  );
}

export function bomb({ hue, markup }: Figure, count: number): string {
  const urgent = count <= URGENT;
  return (
    gradient('iron', { light: '#6d7096', base: '#292a47', dark: '#0c0c1c' }) +
    halo(urgent ? '#ff4a3a' : '#fff') +
    line('M72 23Q76 10 87 12', '#e8c98f', 4) +
    solid('M62 18L77 31L70 38L55 25Z', '#8b8fb3', '#0c0c1c', 3) +
    solid(oval(44, 53, 37), 'url(#iron)', hue.base, 8) +
    line(oval(44, 53, 42), '#fff', 2.5) +
    placed(0.62, markup, 43, 51) +
    shine('M14 44Q18 29 31 23', 2.4) +
    solid(sparkle(88, 12, 10), '#fff6c9', '#ff8419', 3) +
    solid(oval(76, 76, 21), urgent ? '#d9122b' : '#fffaf0', urgent ? '#fff' : '#0c0c1c', 4.5) +
    numerals(String(count), count > 9 ? 75 : 76, 76, count > 9 ? 20 : 25, urgent ? '#fff' : '#1a1533')
  );
}

export function rainbow(): string {
  const blades = [0, 5, 3, 1, 2, 4].map((colour, index) => {
    const { hue } = FESTIVAL[colour];
    const blade = `M50 50Q28 30 50 11A39 39 0 0 1 ${polar(60, 39)}Q56 21 50 50Z`;
    return (
      gradient(`blade${index}`, hue) +
      turned(index * 60, fill(blade, `url(#blade${index})`) + line(blade, '#fff', 1.4, 0.8))
    );
  });
  return (
    halo('#fff') +
    solid(oval(50, 50, 41), '#fff', '#35206b', 3) +
    blades.join('') +
    fill('M19 40C24 14 66 8 79 34C60 24 38 26 19 40Z', '#fff', 0.4) +
    gold(oval(50, 50, 8), 3) +
    fill(sparkle(50, 50, 15) + sparkle(88, 12, 11) + sparkle(11, 87, 8), '#fff')
  );
}

/** Draws the wildcard as a fox mask painted in all six colours. */
export function wildcard(): string {
  const outline = '#35206b';
  const [red, green, blue, yellow, purple, orange] = FESTIVAL.map(({ hue }) => hue.base);
  const mask =
    'M50 26Q58 26 63 28Q70 13 83 7Q90 26 84 45Q90 56 88 64C78 78 62 83 56 91Q50 96 44 91C38 83 22 78 12 64Q10 56 16 45Q10 26 17 7Q30 13 37 28Q42 26 50 26Z';
  return (
    gradient('china', { light: '#fff', base: '#fffaf2', dark: '#c9c0ee' }) +
    halo('#e6dcff90') +
    solid(mask, 'url(#china)', outline) +
    fill('M21 17Q29 23 32 32L22 39Q19 28 21 17Z', red) +
    fill('M79 17Q71 23 68 32L78 39Q81 28 79 17Z', purple) +
    solid('M50 32Q59 43 50 52Q41 43 50 32Z', yellow, orange, 2.5) +
    withMirror(line('M27 53Q36 50 42 60', outline, 4)) +
    line('M18 62L30 66', blue, 3.6) +
    line('M24 71L34 73', green, 3.6) +
    line('M82 62L70 66', orange, 3.6) +
    line('M76 71L66 73', red, 3.6) +
    fill('M44 81H56Q54 88 50 88Q46 88 44 81Z', outline)
  );
}
