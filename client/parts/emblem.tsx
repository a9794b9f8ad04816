import type { JSX } from 'preact';
import { unpackTiles } from '../../shared/match3/notation.ts';
import { listingOf } from '../catalogue.ts';
import { Mosaic } from './mosaic.tsx';
import { TileIcon } from './tile-icon.tsx';

/** A mode's picture, as a band across the top of a panel. */
export function Emblem({ mode }: { mode: string }): JSX.Element {
  const { emblem, skin, hue } = listingOf(mode);
  return (
    <div class="emblem" style={{ '--hue': hue }} aria-hidden="true">
      {Array.isArray(emblem) ? (
        <Mosaic rows={emblem} />
      ) : (
        unpackTiles(emblem).map((tile) => <TileIcon tile={tile} skin={skin} />)
      )}
    </div>
  );
}
