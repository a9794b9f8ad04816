/** A setting that a host may change. `seats` belongs to the table, and the rest to the mode. */
export interface Choice {
  name: string;
  label: string;
  /** The first is the mode's own default. */
  values: [value: number, label: string][];
}

/** How a mode is offered. It is kept apart from the rules, so that the home page loads none of them. */
export interface Listing {
  id: string;
  title: string;
  blurb: string;
  /** The whole of how to play, in a few lines. */
  lesson: string[];
  /** Tiles to picture it with, in the board notation. */
  emblem: string;
  choices: Choice[];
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
    emblem: 'R#@B-',
    choices: [
      LEVEL,
      {
        name: 'turns',
        label: 'Turns each',
        values: [
          [12, '12'],
          [3, '3'],
          [6, '6'],
          [20, '20'],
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
];

export function listingOf(mode: string): Listing {
  return CATALOGUE.find((listing) => listing.id === mode)!;
}
