import type { JSX } from 'preact';
import { makeTile } from '../../shared/match3/tiles.ts';
import { clash } from '../../shared/modes/clash.ts';
import { type Combat, EFFECTS } from '../../shared/modes/combat.ts';
import { tileName } from '../art/tiles.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { Chapter, Piece } from './chapter.tsx';
import { ExampleCard } from './example-card.tsx';
import { SLIDES } from './examples.ts';

function describe(combat: Combat): Record<(typeof EFFECTS)[number], string> {
  const amounts = (sizes: number[], unit = 1): string => sizes.map((size) => size / unit).join(' / ');
  return {
    sword: `Deals ${amounts(combat.sword)} damage, to armour first.`,
    potion: `Heals ${amounts(combat.potion)}, up to your full ${combat.health}.`,
    shield: `Gives ${amounts(combat.shield)} armour, but you hold at most ${combat.armourCap}.`,
    lightning: `Stuns your rival for ${amounts(combat.lightning, 1000)} seconds. Stuns in a row grow weaker.`,
    filler: 'Does nothing, but clearing it brings new tiles.',
  };
}

export function ClashGuide(): JSX.Element {
  const effects = describe(clash.options.parse({}).combat);
  return (
    <>
      <Chapter title="Sliding" intro="Both players move at once, each on a board of their own.">
        {SLIDES.map((example) => (
          <ExampleCard example={example} skin="clash" />
        ))}
      </Chapter>
      <Chapter
        title="The tiles"
        intro="The three figures are for a match of three, of four, and of five or more."
      >
        {EFFECTS.map((effect, colour) => (
          <Piece
            title={tileName(makeTile(colour), 'clash')}
            picture={<TileIcon tile={makeTile(colour)} skin="clash" />}
          >
            {effects[effect]}
          </Piece>
        ))}
      </Chapter>
    </>
  );
}
