import type { JSX } from 'preact';
import type { Identity } from '../../shared/protocol/messages.ts';
import type { ShownRating } from '../../shared/protocol/players.ts';
import { PlayerName } from '../parts/player-name.tsx';

/** A player's name, with a label for guests, because a guest can choose a name that looks like an account's. */
export function LabelledName({ player }: { player: Identity }): JSX.Element {
  return (
    <span class="player-name">
      <PlayerName {...player} />
      {!player.account && <span class="tag guest">guest</span>}
    </span>
  );
}

export function ratingText({ rating, provisional }: ShownRating): string {
  return provisional ? `${rating}?` : `${rating}`;
}

export function Change({ by }: { by: number }): JSX.Element {
  return <b class={`change ${by < 0 ? 'down' : 'up'}`}>{by < 0 ? `−${-by}` : `+${by}`}</b>;
}
