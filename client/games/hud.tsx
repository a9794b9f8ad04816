import type { ComponentChildren, JSX } from 'preact';
import { makeTile } from '../../shared/match3/tiles.ts';
import type { Feed } from '../feeds/feed.ts';
import { useTicking } from '../hooks.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { TileIcon } from '../parts/tile-icon.tsx';

const TICK_MS = 250;
const URGENT_MS = 5000;

interface CardProps {
  feed: Feed;
  seat: number;
  active?: boolean;
  children?: ComponentChildren;
}

export function PlayerCard({ feed, seat, active, children }: CardProps): JSX.Element {
  const { connected, wins, ...player } = feed.players[seat];
  return (
    <section class={`panel player ${active ? 'active' : ''}`} data-seat={seat}>
      <h2>
        <PlayerName {...player} />
        {seat === feed.seat && <span class="tag you">you</span>}
        {!connected && <span class="tag away">away</span>}
        {wins > 0 && <span class="tag wins">{wins} won</span>}
      </h2>
      {children}
    </section>
  );
}

export function Score({ value }: { value: number }): JSX.Element {
  return (
    <p class="score" key={value}>
      {value.toLocaleString('en')}
    </p>
  );
}

/** `counts` is by colour, with commas between. */
export function Collected({ counts }: { counts: string }): JSX.Element {
  return (
    <ul class="collected" aria-label="Collected">
      {counts.split(',').map((count, colour) => (
        <li>
          <TileIcon tile={makeTile(colour)} />
          {count}
        </li>
      ))}
    </ul>
  );
}

interface ClockProps {
  feed: Feed;
  endsAt: number;
  /** The clock shows no more than this, so it waits while an animation plays. */
  totalMs: number;
  highlight?: boolean;
  children: ComponentChildren;
}

/** The line above the board: what is going on, and how long is left for it. */
export function ClockBar({ feed, endsAt, totalMs, highlight, children }: ClockProps): JSX.Element {
  useTicking(TICK_MS, !feed.result);
  const left = feed.result ? 0 : Math.max(0, Math.min(endsAt - feed.now(), totalMs));
  const urgent = !feed.result && left < Math.min(URGENT_MS, totalMs / 2);
  return (
    <div class={`panel status ${highlight ? 'highlight' : ''} ${urgent ? 'urgent' : ''}`}>
      <p role="status">{feed.result ? 'Game over' : children}</p>
      {!feed.result && (
        <span class="time" role="timer">
          {formatTime(left)}
        </span>
      )}
      <span class="fuse" style={{ scale: `${left / totalMs} 1` }} />
    </div>
  );
}

export function formatTime(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
