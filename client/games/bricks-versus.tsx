import type { JSX } from 'preact';
import type { Rules } from '../../shared/bricks/rules.ts';
import { parseAttacks } from '../../shared/bricks/snapshot.ts';
import type { BricksView } from '../../shared/modes/bricks-common.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { type BricksFeed, Field, SmallField } from './bricks-field.tsx';
import { ClockBar, PlayerCard, Score } from './hud.tsx';
import { Rivals, useFocus } from './rivals.tsx';
import type { Screen, ScreenProps } from './screen.ts';

function Game({ feed, cover }: ScreenProps<BricksView, Rules>): JSX.Element {
  const { seats } = feed.view;
  const [focus, pick] = useFocus(feed);
  const { score, level, incoming, resigned } = seats[focus];
  const totalMs = feed.settings.seconds * 1000;
  const best = Math.max(...seats.map((seat) => (seat.resigned ? 0 : seat.score)));
  return (
    <div class="game with-rivals bricks" data-seats={seats.length}>
      <PlayerCard feed={feed} seat={focus} active={!resigned && !feed.result}>
        <Score value={score} />
        <p class="detail">Level {level + 1}</p>
      </PlayerCard>
      <Rivals feed={feed} focus={focus} pick={pick}>
        {(seat) => (
          <>
            <SmallField feed={feed} seat={seat} />
            <b class={seats[seat].score === best ? 'leading' : ''}>
              {seats[seat].resigned ? 'Out' : seats[seat].score.toLocaleString('en')}
            </b>
          </>
        )}
      </Rivals>
      <ClockBar feed={feed} endsAt={totalMs} totalMs={totalMs} highlight={incoming !== '' && !resigned}>
        <News feed={feed} focus={focus} />
      </ClockBar>
      <Field feed={feed} seat={focus}>
        {cover}
      </Field>
    </div>
  );
}

/** An attack on the seat in focus matters most, and then one from it. */
function News({ feed: { view, players }, focus }: { feed: BricksFeed; focus: number }): JSX.Element {
  if (view.seats[focus].resigned) return <>Out of the game</>;
  const attacks = view.seats.flatMap((seat, to) =>
    seat.resigned ? [] : parseAttacks(seat.incoming).map(({ from }) => ({ from, to })),
  );
  const attack = attacks.find(({ to }) => to === focus) ?? attacks.find(({ from }) => from === focus);
  if (!attack) return <>Highest score wins</>;
  return attack.to === focus ? (
    <>
      Attack from <PlayerName {...players[attack.from]} />
    </>
  ) : (
    <>
      Attack sent to <PlayerName {...players[attack.to]} />
    </>
  );
}

export const bricksVersusScreen: Screen<BricksView, Rules> = {
  Game,
  settlesAt: () => 0,
  endings: { time: 'Time is up.', last_standing: 'Everyone else has resigned.' },
};
