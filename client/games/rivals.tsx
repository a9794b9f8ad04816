import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { rankByScore } from '../../shared/game/result.ts';
import type { Feed } from '../feeds/feed.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { PlayerCard } from './player-card.tsx';

const PLACES = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th', '8th'];

interface Standing {
  score: number;
  out: boolean;
}

/** The seat whose board is shown large: a player's own, or whichever a spectator picks. */
export function useFocus(feed: Feed): [seat: number, pick: (seat: number) => void] {
  const [picked, pick] = useState(0);
  // The picked seat may not exist in the next game, which can have fewer players.
  return [feed.seat ?? feed.focus ?? (picked < feed.view.seats.length ? picked : 0), pick];
}

function ranksOf(standings: Standing[]): number[] {
  const scores = standings.map(({ score }) => score);
  return rankByScore('', scores, (seat) => standings[seat].out).ranks;
}

export function placeOf(standings: Standing[], seat: number): string {
  return `${PLACES[ranksOf(standings)[seat] - 1]} of ${standings.length}`;
}

interface Props {
  feed: Feed;
  standings: Standing[];
  focus: number;
  pick: (seat: number) => void;
  /** Renders a rival's small board. */
  children: (seat: number) => ComponentChildren;
}

/** The two panels of a highest-score game: a card for the focused seat, and live thumbnails of all other seats. */
export function Contestants({ feed, standings, focus, pick, children }: Props): JSX.Element {
  const ranks = ranksOf(standings);
  const Tag = feed.seat === undefined ? 'button' : 'div';
  return (
    <>
      <PlayerCard feed={feed} seat={focus} active={!standings[focus].out} score={standings[focus].score}>
        <p class="detail">{placeOf(standings, focus)}</p>
      </PlayerCard>
      <div class="rivals">
        {standings.map(
          ({ score, out }, seat) =>
            seat !== focus && (
              <Tag key={seat} class="panel rival" onClick={() => pick(seat)}>
                <PlayerName {...feed.players[seat]} />
                {children(seat)}
                <b class={ranks[seat] === 1 && score > 0 ? 'leading' : ''}>
                  {out ? 'Out' : score.toLocaleString('en')}
                </b>
                {!feed.players[seat].connected && <span class="tag away">away</span>}
              </Tag>
            ),
        )}
      </div>
    </>
  );
}
