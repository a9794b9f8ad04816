/** One note of a sound. Times are in seconds, and `at` is measured from the start of the sound. */
export interface Note {
  /** Noise is filtered to a band around the pitch. */
  wave: 'sine' | 'triangle' | 'noise';
  hz: number;
  /** The pitch that the note glides to. */
  toHz?: number;
  at?: number;
  length: number;
  gain: number;
}

const MIDDLE_C = 261.63;
/** Every tune keeps to one pentatonic scale, so that sounds which overlap are in harmony. */
const SEMITONES = [0, 2, 4, 7, 9];
/** The most scale degrees that a sound may rise by. Any higher would be shrill. */
const HIGHEST_RISE = 9;

/** Degree 0 is middle C, and five degrees make an octave. */
function pitch(degree: number): number {
  return MIDDLE_C * 2 ** (Math.floor(degree / 5) + SEMITONES.at(degree % 5)! / 12);
}

function pluck(degree: number, at = 0, length = 0.2, gain = 0.2): Note {
  return { wave: 'triangle', hz: pitch(degree), at, length, gain };
}

function bell(degree: number, at = 0, length = 0.45, gain = 0.2): Note[] {
  return [
    { wave: 'sine', hz: pitch(degree), at, length, gain },
    { wave: 'sine', hz: 3 * pitch(degree), at, length: length / 3, gain: gain / 5 },
  ];
}

function glide(hz: number, toHz: number, length: number, gain: number): Note {
  return { wave: 'sine', hz, toHz, length, gain };
}

function gust(hz: number, toHz: number, length: number, gain: number): Note {
  return { wave: 'noise', hz, toHz, length, gain };
}

function run(degrees: number[], gap: number, length: number, gain: number): Note[] {
  return degrees.map((degree, index) => pluck(degree, index * gap, length, gain));
}

/** The notes of each sound. `rise` counts up from 0 through a cascade or a combo, and raises the pitch. */
const SCORES = {
  swap: () => [glide(330, 520, 0.09, 0.16)],
  refuse: () => run([-1, -3], 0.09, 0.14, 0.22),
  match: (rise) => [...bell(5 + rise), ...bell(7 + rise, 0.055, 0.4, 0.13)],
  land: () => [glide(190, 90, 0.08, 0.14)],
  create: () => run([10, 12, 13], 0.05, 0.25, 0.09),
  crack: () => [gust(5200, 2600, 0.09, 0.3), pluck(16, 0, 0.07, 0.05)],
  whirl: () => [gust(500, 3600, 0.32, 0.45), glide(392, 1175, 0.22, 0.06)],
  lantern: () => [glide(170, 48, 0.4, 0.34), gust(1100, 160, 0.36, 0.45)],
  rainbow: () => run([7, 9, 10, 12, 13, 15], 0.035, 0.3, 0.09),
  combination: () => [glide(131, 65, 0.6, 0.22), ...run([0, 3, 5, 7], 0.025, 0.8, 0.09)],
  shuffle: () => [gust(400, 2200, 0.6, 0.3), ...run([3, 5, 4, 6, 5], 0.1, 0.14, 0.1)],
  bomb: () => [glide(120, 32, 0.8, 0.36), gust(800, 70, 0.8, 0.6)],

  strike: () => [gust(4200, 900, 0.16, 0.4), pluck(11, 0, 0.12, 0.1)],
  hurt: () => [glide(240, 85, 0.24, 0.3), gust(700, 250, 0.14, 0.3)],
  stun: () => run([13, 8, 12, 7, 11], 0.04, 0.07, 0.11),

  wall: () => [pluck(0, 0, 0.06, 0.12)],
  paddle: () => [glide(196, 294, 0.1, 0.26)],
  knock: () => [pluck(2, 0, 0.07, 0.17)],
  brick: (rise) => [...bell(4 + rise, 0, 0.25, 0.17), gust(3000, 1400, 0.06, 0.16)],
  power: () => run([5, 7, 8, 10], 0.055, 0.2, 0.13),
  lost: () => [glide(392, 110, 0.5, 0.2)],
  cleared: () => run([5, 7, 8, 10, 12], 0.08, 0.45, 0.13),

  count: () => bell(3, 0, 0.25),
  go: () => [...bell(8, 0, 0.6), ...bell(10, 0, 0.6, 0.12)],
  turn: () => [...bell(7, 0, 0.35, 0.16), ...bell(10, 0.13, 0.6, 0.16)],
  hurry: () => [pluck(9, 0, 0.06, 0.12)],
  win: () => [
    ...run([0, 2, 3, 5], 0.11, 0.3, 0.17),
    ...[5, 7, 10].flatMap((top) => bell(top, 0.48, 1.2, 0.11)),
  ],
  lose: () => [...run([4, 2, 1], 0.2, 0.4, 0.16), pluck(-1, 0.6, 1, 0.18)],
  draw: () => run([3, 1, 3], 0.17, 0.5, 0.16),
} satisfies Record<string, (rise: number) => Note[]>;

export type Sound = keyof typeof SCORES;
export type PlaySound = (sound: Sound, rise?: number) => void;

export const SOUNDS = Object.keys(SCORES) as Sound[];

export function notesOf(sound: Sound, rise: number): Note[] {
  return SCORES[sound](Math.min(rise, HIGHEST_RISE));
}
