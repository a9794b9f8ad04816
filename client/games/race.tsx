import type { JSX } from 'preact';
import { ICE_LAYERS, Kind, makeTile } from '../../shared/match3/tiles.ts';
import type { RaceSettings, RaceView } from '../../shared/modes/race.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { plural } from '../views/wording.ts';
import { Board, lastSettled } from './board.tsx';
import { GameFrame } from './frame.tsx';
import { ClockBar, gameClock, tellTime } from './hud.tsx';
import { nameOf, tellMove } from './narration.ts';
import { Contestants, placeOf, useFocus } from './rivals.tsx';
import type { Screen, ScreenProps } from './screen.ts';
import { Thumbnail } from './thumbnail.tsx';

const ICE = makeTile(2, Kind.frozen, ICE_LAYERS);

function Game({ feed, cover }: ScreenProps<RaceView, RaceSettings>): JSX.Element {
  const { seats } = feed.view;
  const [focus, pick] = useFocus(feed);
  const racer = seats[focus];
  const clock = gameClock(feed.settings);
  const who = nameOf(feed, focus);
  const standing = (): string =>
    `${who}: ${plural(racer.score, 'point')}, ${placeOf(seats, focus)}. ${tellTime(feed, clock)}`;
  return (
    <GameFrame
      feed={feed}
      class="with-rivals"
      commentate={(before, { say }) => say(tellMove(who, before.seats[focus], racer))}
    >
      <Contestants feed={feed} standings={seats} focus={focus} pick={pick}>
        {(seat) => (
          <>
            <Thumbnail board={seats[seat].board} />
            {seats[seat].incoming > 0 && (
              <span class="incoming">
                <TileIcon tile={ICE} />
                {seats[seat].incoming}
              </span>
            )}
          </>
        )}
      </Contestants>
      <ClockBar feed={feed} clock={clock} highlight={racer.incoming > 0 && !racer.out}>
        {racer.out ? (
          'Out of the race'
        ) : racer.incoming > 0 ? (
          <>
            <TileIcon tile={ICE} /> {racer.incoming} ice on the way
          </>
        ) : (
          'Highest score wins'
        )}
      </ClockBar>
      <Board
        feed={feed}
        field={racer}
        owner={focus}
        canMove={feed.playing && !racer.out}
        openAt={racer.readyAt}
        standing={standing}
      >
        {cover}
      </Board>
    </GameFrame>
  );
}

export const raceScreen: Screen<RaceView, RaceSettings> = {
  Game,
  settlesAt: lastSettled,
  endings: { time: 'Time is up.', last_standing: 'Nobody is left to race against.' },
};
