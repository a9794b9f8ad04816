import type { JSX } from 'preact';
import type { DuelSettings, DuelView } from '../../shared/modes/duel.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { Board } from './board.tsx';
import { ClockBar, Collected, PlayerCard, plural, Score } from './hud.tsx';
import type { Screen, ScreenProps } from './screen.ts';

function Game({ feed, cover }: ScreenProps<DuelView, DuelSettings>): JSX.Element {
  const { view, settings } = feed;
  const mine = view.turn === feed.seat && !feed.result;
  const turnMs = settings.turnSeconds * 1000;
  const order = feed.seat === 1 ? [1, 0] : [0, 1];
  return (
    <div class="game">
      {order.map((seat) => {
        const { score, collected, turnsLeft, missed } = view.seats[seat];
        return (
          <PlayerCard key={seat} feed={feed} seat={seat} active={view.turn === seat && !feed.result}>
            <Score value={score} />
            <p class="detail">
              {plural(turnsLeft, 'turn')} left
              {missed > 0 && (
                <span class="problem">
                  {' '}
                  · missed {missed} of {settings.missesToForfeit}
                </span>
              )}
            </p>
            <Collected counts={collected} />
          </PlayerCard>
        );
      })}
      <ClockBar feed={feed} endsAt={view.readyAt + turnMs} totalMs={turnMs} highlight={mine}>
        {mine ? (
          view.extra ? (
            'Extra move! Go again'
          ) : (
            'Your turn'
          )
        ) : (
          <>
            <PlayerName {...feed.players[view.turn]} /> {view.extra ? 'has an extra move' : 'to move'}
          </>
        )}
      </ClockBar>
      <Board feed={feed} field={view} canMove={feed.playing && mine}>
        {cover}
      </Board>
    </div>
  );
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
