import type { ComponentChildren, JSX } from 'preact';
import type { Feed } from '../feeds/feed.ts';
import { PlayerName } from '../parts/player-name.tsx';

interface Props {
  feed: Feed;
  seat: number;
  /** Highlights the card, unless the game is over. */
  active?: boolean;
  score?: number;
  children?: ComponentChildren;
}

export function PlayerCard({ feed, seat, active, score, children }: Props): JSX.Element {
  const { connected, wins, ...player } = feed.players[seat];
  return (
    <section class={`panel player ${active && !feed.result ? 'active' : ''}`} data-seat={seat}>
      <h2>
        <PlayerName {...player} />
        <span class="tags">
          {seat === feed.seat && <span class="tag you">you</span>}
          {!connected && <span class="tag away">away</span>}
          {wins > 0 && feed.players.length > 1 && <span class="tag wins">{wins} won</span>}
        </span>
      </h2>
      {score !== undefined && (
        <p class="score" key={score}>
          {score.toLocaleString('en')}
        </p>
      )}
      {children}
    </section>
  );
}
