import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Feed } from '../feeds/feed.ts';
import { useTicking } from '../hooks.ts';
import { plural } from '../views/wording.ts';
import { COMMENT_DELAY_MS, useCues } from './cues.ts';
import { MuteButton } from './mute-button.tsx';

const TICK_MS = 250;
const URGENT_MS = 5000;

interface StatusProps {
  headline: ComponentChildren;
  /** The fraction of time or moves left, from 1 down to 0. It is drawn as a shrinking bar. */
  fuse: number;
  highlight?: boolean;
  urgent?: boolean;
  /** The time or moves left, as text. */
  children?: ComponentChildren;
}

/** The bar above the board. Each new headline is announced to screen readers, after the move that caused it. */
export function StatusBar({ headline, fuse, highlight, urgent, children }: StatusProps): JSX.Element {
  const { say } = useCues();
  const element = useRef<HTMLParagraphElement>(null);
  const said = useRef('');
  useEffect(() => {
    const line = element.current!;
    if (line.textContent === said.current) return;
    said.current = line.textContent;
    setTimeout(() => say(`${line.innerText.replace(/\s+/g, ' ').trim()}.`), COMMENT_DELAY_MS);
  });
  return (
    <div class={`panel status ${highlight ? 'highlight' : ''} ${urgent ? 'urgent' : ''}`}>
      <p ref={element}>{headline}</p>
      {children}
      <MuteButton />
      <span class="fuse" style={{ scale: `${fuse} 1` }} />
    </div>
  );
}

interface Clock {
  endsAt: number;
  /** The most time that the clock shows. This holds a turn's clock still while the previous move is animated. */
  totalMs: number;
}

/** The clock of a game that lasts a set time. */
export function gameClock({ seconds }: { seconds: number }): Clock {
  return { endsAt: 1000 * seconds, totalMs: 1000 * seconds };
}

interface ClockProps {
  feed: Feed;
  clock: Clock;
  highlight?: boolean;
  /** Whether the viewer is warned as time runs out. */
  pressing?: boolean;
  children: ComponentChildren;
}

export function ClockBar({ feed, clock, highlight, pressing = true, children }: ClockProps): JSX.Element {
  const { play, say } = useCues();
  useTicking(TICK_MS, !feed.result);
  const left = timeLeft(feed, clock);
  const urgent = !feed.result && left < Math.min(URGENT_MS, clock.totalMs / 2);
  const warning = urgent && pressing && feed.playing ? Math.ceil(left / 1000) : 0;
  useEffect(() => void (warning > 0 && play('hurry')), [warning]);
  useEffect(() => void (warning > 0 && say(tellTime(feed, clock))), [warning > 0]);
  return (
    <StatusBar
      headline={feed.result ? 'Game over' : children}
      fuse={left / clock.totalMs}
      highlight={highlight && !feed.result}
      urgent={urgent}
    >
      {!feed.result && (
        <span class="time" role="timer">
          {formatTime(left)}
        </span>
      )}
    </StatusBar>
  );
}

function timeLeft({ result, now }: Feed, { endsAt, totalMs }: Clock): number {
  return result ? 0 : Math.max(0, Math.min(endsAt - now(), totalMs));
}

export function tellTime(feed: Feed, clock: Clock): string {
  return `${plural(Math.ceil(timeLeft(feed, clock) / 1000), 'second')} left.`;
}

export function formatTime(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
