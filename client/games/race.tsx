import type { JSX } from 'preact';
import { rankByScore } from '../../shared/game/result.ts';
import { ICE_LAYERS, Kind, makeTile } from '../../shared/match3/tiles.ts';
import type { RaceSettings, RaceView } from '../../shared/modes/race.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { Board, lastSettled } from './board.tsx';
import { ClockBar, PlayerCard, Score } from './hud.tsx';
import { Rivals, useFocus } from './rivals.tsx';
import type { Screen, ScreenProps } from './screen.ts';
import { Thumbnail } from './thumbnail.tsx';

const ICE = makeTile(2, Kind.frozen, ICE_LAYERS);
const PLACES = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th', '8th'];

function Game({ feed, cover }: ScreenProps<RaceView, RaceSettings>): JSX.Element {
  const { seats } = feed.view;
  const [focus, pick] = useFocus(feed);
  const racer = seats[focus];
  const totalMs = feed.settings.seconds * 1000;
  const { ranks } = rankByScore(
    '',
    seats.map(({ score }) => score),
    (seat) => seats[seat].out,
  );
  return (
    <div class="game with-rivals" data-seats={seats.length}>
      <PlayerCard feed={feed} seat={focus} active={!racer.out && !feed.result}>
        <Score value={racer.score} />
        <p class="detail">
          {PLACES[ranks[focus] - 1]} of {seats.length}
        </p>
      </PlayerCard>
      <Rivals feed={feed} focus={focus} pick={pick}>
        {(seat) => (
          <>
            <Thumbnail board={seats[seat].board} />
            <b class={ranks[seat] === 1 ? 'leading' : ''}>
              {seats[seat].out ? 'Out' : seats[seat].score.toLocaleString('en')}
            </b>
            {seats[seat].incoming > 0 && (
              <span class="incoming">
                <TileIcon tile={ICE} />
                {seats[seat].incoming}
              </span>
            )}
          </>
        )}
      </Rivals>
      <ClockBar feed={feed} endsAt={totalMs} totalMs={totalMs} highlight={racer.incoming > 0 && !racer.out}>
        {racer.out ? (
          'Out of the race'
        ) : racer.incoming > 0 ? (
          <>
            <TileIcon tile={ICE} /> {racer.incoming} ice after the next move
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
      >
        {cover}
      </Board>
    </div>
  );
}

export const raceScreen: Screen<RaceView, RaceSettings> = {
  Game,
  settlesAt: lastSettled,
  endings: { time: 'Time is up.', last_standing: 'Everyone else is out.' },
};
