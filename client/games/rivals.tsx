import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Feed } from '../feeds/feed.ts';
import { PlayerName } from '../parts/player-name.tsx';

/** The seat whose board is shown large: a player's own, or whichever a spectator picks. */
export function useFocus(feed: Feed): [seat: number, pick: (seat: number) => void] {
  const [picked, pick] = useState(0);
  // The next game may have fewer players.
  return [feed.seat ?? feed.focus ?? (picked < feed.view.seats.length ? picked : 0), pick];
}

interface Props {
  feed: Feed;
  focus: number;
  pick: (seat: number) => void;
  /** A rival's small board, and the figures under it. */
  children: (seat: number) => ComponentChildren;
}

/** Everyone but the seat in focus, small and live. */
export function Rivals({ feed, focus, pick, children }: Props): JSX.Element {
  const seats = [...feed.view.seats.keys()].filter((seat) => seat !== focus);
  const Tag = feed.seat === undefined ? 'button' : 'div';
  return (
    <div class="rivals" data-count={seats.length}>
      {seats.map((seat) => (
        <Tag
          key={seat}
          class={`panel rival ${feed.players[seat].connected ? '' : 'away'}`}
          onClick={() => pick(seat)}
        >
          {children(seat)}
          <PlayerName {...feed.players[seat]} />
        </Tag>
      ))}
    </div>
  );
}
