import type { JSX } from 'preact';
import type { Rules } from '../../shared/bricks/rules.ts';
import { parseAttacks } from '../../shared/bricks/snapshot.ts';
import type { BricksView } from '../../shared/modes/bricks-common.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { type BricksFeed, Field, SmallField } from './bricks-field.tsx';
import { GameFrame } from './frame.tsx';
import { ClockBar, gameClock } from './hud.tsx';
import { Contestants, useFocus } from './rivals.tsx';
import type { Screen, ScreenProps } from './screen.ts';

function Game({ feed, cover }: ScreenProps<BricksView, Rules>): JSX.Element {
  const { seats } = feed.view;
  const [focus, pick] = useFocus(feed);
  const { incoming, resigned } = seats[focus];
  const standings = seats.map((seat) => ({ score: seat.score, out: seat.resigned }));
  return (
    <GameFrame feed={feed} class="with-rivals bricks">
      <Contestants feed={feed} standings={standings} focus={focus} pick={pick}>
        {(seat) => <SmallField feed={feed} seat={seat} />}
      </Contestants>
      <ClockBar feed={feed} clock={gameClock(feed.settings)} highlight={incoming !== '' && !resigned}>
        <AttackStatus feed={feed} focus={focus} />
      </ClockBar>
      <Field feed={feed} seat={focus}>
        {cover}
      </Field>
    </GameFrame>
  );
}

/** Shows an attack on the focused seat if there is one, otherwise an attack from that seat, otherwise the level. */
function AttackStatus({ feed: { view, players }, focus }: { feed: BricksFeed; focus: number }): JSX.Element {
  if (view.seats[focus].resigned) return <>Out of the game</>;
  const attacks = view.seats.flatMap((seat, to) =>
    seat.resigned ? [] : parseAttacks(seat.incoming).map(({ from }) => ({ from, to })),
  );
  const attack = attacks.find(({ to }) => to === focus) ?? attacks.find(({ from }) => from === focus);
  if (!attack) return <>Level {view.seats[focus].level + 1} · Top score wins</>;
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
