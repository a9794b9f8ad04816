import type { JSX } from 'preact';
import { Random } from '../../shared/game/random.ts';
import type { Move } from '../../shared/match3/moves.ts';
import { makeTile, type Tile } from '../../shared/match3/tiles.ts';
import { INTRODUCTIONS, LEVELS } from '../../shared/modes/campaign-levels.ts';
import { campaign, type CampaignSettings, type CampaignView, starsFor } from '../../shared/modes/campaign.ts';
import { to } from '../address.ts';
import { tileName } from '../art/tiles.ts';
import type { Feed } from '../feeds/feed.ts';
import { Problem } from '../parts/fields.tsx';
import { Stars } from '../parts/stars.tsx';
import { useStartTable } from '../parts/start-table.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { plural } from '../views/wording.ts';
import { Board, lastSettled } from './board.tsx';
import type { Cues } from './cues.ts';
import { GameFrame } from './frame.tsx';
import { StatusBar } from './hud.tsx';
import { nameOf, tellMove } from './narration.ts';
import { PlayerCard } from './player-card.tsx';
import type { Screen, ScreenProps } from './screen.ts';

const FEW_MOVES = 3;

type CampaignFeed = Feed<CampaignView, CampaignSettings>;

function Game({ feed, cover }: ScreenProps<CampaignView, CampaignSettings>): JSX.Element {
  const { key, view, settings, result } = feed;
  const [player] = view.seats;
  const { n, score, movesLeft } = player;
  const goals = goalsOf(feed);
  const introduction = INTRODUCTIONS[settings.level];
  const advise = (): Move => campaign.bot.choose(view, 0, settings, 'medium', new Random(key, `hint ${n}`));
  const commentate = ({ seats: [before] }: CampaignView, { say }: Cues): void => {
    if (before.n !== n) say(`${tellMove(nameOf(feed, 0), before, player)} ${tellProgress(feed)}`);
  };
  return (
    <GameFrame
      feed={feed}
      class={`campaign ${introduction ? 'introduced' : ''}`}
      ratio={settings.columns / settings.rows}
      commentate={commentate}
    >
      <PlayerCard feed={feed} seat={0} score={score}>
        <Stars count={result?.stars ?? starsFor(movesLeft - 1, settings)} />
      </PlayerCard>
      <ul class="panel goals" aria-label="Still to collect">
        {goals.map(({ tile, left }) => (
          <li class={left === 0 ? 'met' : ''}>
            <TileIcon tile={tile} />
            <b key={left}>{left === 0 ? '✓' : left}</b>
          </li>
        ))}
      </ul>
      <StatusBar
        headline={`Level ${settings.level}`}
        fuse={movesLeft / settings.moves}
        urgent={movesLeft <= FEW_MOVES}
      >
        <p>
          <span class="time">{movesLeft}</span> {movesLeft === 1 ? 'move' : 'moves'} left
        </p>
      </StatusBar>
      <Board
        feed={feed}
        field={player}
        canMove={feed.playing}
        advise={advise}
        standing={() => `${plural(score, 'point')}. ${tellProgress(feed)}`}
      >
        {cover}
      </Board>
      {introduction && <p class="panel introduction">{introduction}</p>}
    </GameFrame>
  );
}

function goalsOf({ view, settings }: CampaignFeed): { tile: Tile; left: number }[] {
  const collected = view.seats[0].collected.split(',').map(Number);
  return settings.goals.flatMap((goal, colour) =>
    goal > 0 ? [{ tile: makeTile(colour), left: Math.max(goal - collected[colour], 0) }] : [],
  );
}

function tellProgress(feed: CampaignFeed): string {
  const wanted = goalsOf(feed)
    .filter(({ left }) => left > 0)
    .map(({ tile, left }) => `${left} ${tileName(tile, 'festival')}`);
  return `Still to collect: ${wanted.join(', ') || 'nothing'}. ${plural(feed.view.seats[0].movesLeft, 'move')} left.`;
}

function Onward({ feed: { result, settings } }: { feed: CampaignFeed }): JSX.Element {
  const { start, busy, problem } = useStartTable();
  const level = settings.level + 1;
  return (
    <>
      {!!result?.stars && level <= LEVELS.length && (
        <button
          class="primary wide"
          disabled={busy}
          onClick={() => start({ mode: campaign.id, options: { level } })}
        >
          Next level
        </button>
      )}
      <Problem text={problem} />
      <a class="button" href={to('campaign')}>
        Map
      </a>
    </>
  );
}

export const campaignScreen: Screen<CampaignView, CampaignSettings> = {
  Game,
  Onward,
  settlesAt: lastSettled,
  endings: {
    goals: 'Every goal is collected.',
    moves: 'No moves are left.',
    bomb: 'A bomb went off.',
    idle: 'No move was made for a long time.',
  },
};
