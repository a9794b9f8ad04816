import type { Skin } from './art/tiles.ts';

/** A setting that a host may change. `seats` is a table setting, and all others are options of the mode. */
interface Choice {
  name: string;
  label: string;
  /** The allowed values. The first is the mode's default. */
  values: [value: number, label: string][];
}

/** How a mode is presented to players. It is separate from the rules, so that the home page need not load them. */
export interface Listing {
  id: string;
  title: string;
  blurb: string;
  /** The instructions for playing, in a few lines. */
  lesson: string[];
  /** The path of the guide page that illustrates the mode. */
  guide?: string;
  /** The background hue of the mode's emblem, in degrees. */
  hue: number;
  /** The mode's picture: tiles in the board notation, or rows of bricks. */
  emblem: string | string[];
  skin?: Skin;
  choices: Choice[];
  /** The page that a solo mode starts from. Modes with opponents have none. */
  page?: { path: string; label: string };
}

const LEVEL: Choice = {
  name: 'level',
  label: 'Special tiles',
  values: [
    [30, 'All but bombs'],
    [31, 'All, with bombs'],
    [1, 'Only those you make'],
  ],
};

const SWAP_LESSON =
  'Swap two neighbours to line up three or more. Drag, tap one and then the other, or use the arrow keys and Space.';

const PADDLE_LESSON = [
  'Move the paddle with the mouse, a finger or the arrow keys. Its ends send the ball wide.',
  'Quick breaks build a combo worth up to ×5, so get the ball behind the bricks. Green arrows widen the paddle.',
];

export const CATALOGUE: Listing[] = [
  {
    id: 'duel',
    title: 'Duel',
    blurb: 'Take turns on one board. Score big, and leave your rival nothing.',
    lesson: [
      SWAP_LESSON,
      'Four or more in your swap makes a special tile, and earns one extra move.',
      'Swap two specials together for a bigger blast. The higher score wins.',
    ],
    guide: 'guide',
    hue: 345,
    emblem: 'R#@B-',
    choices: [
      LEVEL,
      {
        name: 'turns',
        label: 'Turns each',
        values: [
          [15, '15'],
          [3, '3'],
          [8, '8'],
          [25, '25'],
        ],
      },
      {
        name: 'turnSeconds',
        label: 'Turn clock',
        values: [
          [20, '20 seconds'],
          [10, '10 seconds'],
          [45, '45 seconds'],
          [120, '2 minutes'],
        ],
      },
    ],
  },
  {
    id: 'race',
    title: 'Race',
    blurb: 'Up to eight players, the same deal, ninety seconds. Highest score wins.',
    lesson: [
      SWAP_LESSON,
      'Everyone starts from the same board and plays at once. The highest score wins.',
      'Swapping two specials together, or a long cascade, sends ice to the leading rival.',
    ],
    guide: 'guide',
    hue: 200,
    emblem: 'YxB~2G|',
    choices: [
      {
        name: 'seats',
        label: 'Players',
        values: [2, 3, 4, 5, 6, 7, 8].map((count) => [count, String(count)]),
      },
      LEVEL,
      {
        name: 'seconds',
        label: 'Length',
        values: [
          [90, '90 seconds'],
          [30, '30 seconds'],
          [60, '1 minute'],
          [180, '3 minutes'],
        ],
      },
    ],
  },
  {
    id: 'clash',
    title: 'Clash',
    blurb: 'Slide whole rows into swords, shields and lightning, and knock your rival out.',
    lesson: [
      'Drag a whole row or column, which wraps around, until it lines up three or more. With keys: Space, the arrows, then Space.',
      'Swords hurt your rival, potions heal you, shields give armour and lightning stuns. Pebbles do nothing.',
      'Four or five in a match hit much harder. The first to lose all health loses.',
    ],
    guide: 'guide/clash',
    hue: 20,
    emblem: 'RBY',
    skin: 'clash',
    choices: [],
  },
  {
    id: 'campaign',
    title: 'Campaign',
    blurb: 'Fifty levels on your own. Collect the goals before your moves run out.',
    lesson: [
      SWAP_LESSON,
      'Collect the goals before your moves run out. Blasts and cascades count too.',
      'The more moves you have left, the more stars you earn.',
    ],
    guide: 'guide',
    hue: 280,
    emblem: 'P*O!8',
    choices: [],
    page: { path: 'campaign', label: 'Open the map' },
  },
  {
    id: 'bricks-versus',
    title: 'Brick Battle',
    blurb: 'Two minutes, a field each, and the same bricks. Your combos harden theirs.',
    lesson: [...PADDLE_LESSON, 'Every five in a combo attacks the leading rival. The highest score wins.'],
    guide: 'guide/bricks',
    hue: 235,
    emblem: ['222..555', '111..444', '1.1..3.3'],
    choices: [
      { name: 'seats', label: 'Players', values: [2, 3, 4, 5, 6, 7, 8].map((count) => [count, `${count}`]) },
      {
        name: 'seconds',
        label: 'Length',
        values: [
          [120, '2 minutes'],
          [30, '30 seconds'],
          [60, '1 minute'],
          [300, '5 minutes'],
        ],
      },
    ],
  },
  {
    id: 'bricks-solo',
    title: 'Brick Breaker',
    blurb: 'Three lives and twelve pictures in lanterns. Break them for a high score.',
    lesson: [...PADDLE_LESSON, 'You have three lives. Fireworks finish off the last ten bricks of a level.'],
    guide: 'guide/bricks',
    hue: 170,
    emblem: ['.233332.', '21111112', '.11..11.'],
    choices: [],
    page: { path: 'bricks', label: 'Play solo' },
  },
];

export function listingOf(mode: string): Listing {
  return CATALOGUE.find((listing) => listing.id === mode)!;
}
