import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Tile } from '../../shared/match3/tiles.ts';
import { type Skin, tileName, tileUrl } from '../art/tiles.ts';

export function TileIcon({ tile, skin = 'festival' }: { tile: Tile; skin?: Skin }): JSX.Element {
  const url = useMemo(() => tileUrl(tile, skin), [tile, skin]);
  return <img class="tile-icon" src={url} alt={tileName(tile, skin)} />;
}
