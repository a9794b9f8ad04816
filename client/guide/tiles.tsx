import type { JSX } from 'preact';
import { COLOURS, makeTile } from '../../shared/match3/tiles.ts';
import { tileName } from '../art/tiles.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { Chapter, Piece } from './chapter.tsx';
import { ExampleCard } from './example-card.tsx';
import { BLOCKERS, COMBINATIONS, type Example, MATCHES, SPECIALS } from './examples.ts';

const cards = (examples: Example[]): JSX.Element[] =>
  examples.map((example) => <ExampleCard example={example} skin="festival" />);

export function TilesGuide(): JSX.Element {
  return (
    <>
      <Chapter
        title="The tiles"
        intro="Duel, Race and Campaign share these. Each colour has a shape of its own."
      >
        {COLOURS.map((_, colour) => makeTile(colour)).map((tile) => (
          <Piece title={tileName(tile, 'festival')} picture={<TileIcon tile={tile} />} />
        ))}
      </Chapter>
      <Chapter
        title="Matches"
        intro="Falling tiles can match again. Each step of such a cascade is worth more than the last, up to five times."
      >
        {cards(MATCHES)}
      </Chapter>
      <Chapter title="Special tiles">{cards(SPECIALS)}</Chapter>
      <Chapter title="Blockers">{cards(BLOCKERS)}</Chapter>
      <Chapter
        title="Combinations"
        intro="Swap these with each other. They need no match, and a blast is centred where your swap ends."
      >
        {cards(COMBINATIONS)}
      </Chapter>
    </>
  );
}
