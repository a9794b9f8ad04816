import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { makeTile } from '../../shared/match3/tiles.ts';
import type { DuelSettings, DuelView } from '../../shared/modes/duel.ts';
import type { Feed } from '../feeds/feed.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { TileIcon } from '../parts/tile-icon.tsx';
import { plural } from '../views/wording.ts';
import { Board } from './board.tsx';
import { useCues } from './cues.ts';
import { GameFrame } from './frame.tsx';
import { ClockBar, tellTime } from './hud.tsx';
import { nameOf, tellMove } from './narration.ts';
import { PlayerCard } from './player-card.tsx';
import type { Screen, ScreenProps } from './screen.ts';

type DuelFeed = Feed<DuelView, DuelSettings>;

function Game({ feed, cover }: ScreenProps<DuelView, DuelSettings>): JSX.Element {
  const { view, settings } = feed;
  const mine = view.turn === feed.seat && !feed.result;
  const totalMs = settings.turnSeconds * 1000;
  const clock = { endsAt: view.readyAt + totalMs, totalMs };
  const order = feed.seat === 1 ? [1, 0] : [0, 1];
  const standing = (): string =>
    [
      ...order.map((seat) => {
        const { score, turnsLeft } = view.seats[seat];
        return `${nameOf(feed, seat)}: ${plural(score, 'point')}, ${plural(turnsLeft, 'turn')} left.`;
      }),
      feed.result ? '' : `${nameOf(feed, view.turn)} to move, with ${tellTime(feed, clock)}`,
    ].join(' ');

  return (
    <GameFrame
      feed={feed}
      commentate={(before, { say }) => say(tellMove(nameOf(feed, before.turn), before, view))}
    >
      {order.map((seat) => (
        <Duellist key={seat} feed={feed} seat={seat} />
      ))}
      <ClockBar feed={feed} clock={clock} highlight={mine} pressing={mine}>
        {mine ? (
          <YourTurn feed={feed} />
        ) : (
          <>
            <PlayerName {...feed.players[view.turn]} /> {view.extra ? 'moves again' : 'to move'}
          </>
        )}
      </ClockBar>
      <Board feed={feed} field={view} canMove={feed.playing && mine} standing={standing}>
        {cover}
      </Board>
    </GameFrame>
  );
}

function Duellist({ feed, seat }: { feed: DuelFeed; seat: number }): JSX.Element {
  const { score, collected, turnsLeft, missed } = feed.view.seats[seat];
  return (
    <PlayerCard feed={feed} seat={seat} active={feed.view.turn === seat} score={score}>
      <p class="detail">
        {plural(turnsLeft, 'turn')} left
        {missed > 0 && (
          <span class="problem">
            {' '}
            · missed {missed} of {feed.settings.missesToForfeit}
          </span>
        )}
      </p>
      <ul class="collected" aria-label="Collected">
        {collected.split(',').map((count, colour) => (
          <li>
            <TileIcon tile={makeTile(colour)} />
            {count}
          </li>
        ))}
      </ul>
    </PlayerCard>
  );
}

/** Shows "Your turn", and chimes when the last move's animation ends. The first turn has the countdown instead. */
function YourTurn({ feed: { view, now } }: { feed: DuelFeed }): JSX.Element {
  const { play } = useCues();
  useEffect(() => {
    if (view.n === 0) return;
    const timer = setTimeout(() => play('turn'), view.readyAt - now());
    return () => clearTimeout(timer);
  }, [view.n]);
  return <>{view.extra ? 'Extra move! Go again' : 'Your turn'}</>;
}

export const duelScreen: Screen<DuelView, DuelSettings> = {
  Game,
  settlesAt: (view) => view.readyAt,
  awaits: (view, seat) => view.turn === seat,
  endings: {
    score: 'All turns are played.',
    missed_turns: 'Too many turns were missed in a row.',
    bomb: 'A bomb went off.',
  },
};
