import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Random } from '../../shared/game/random.ts';
import type { Move } from '../../shared/match3/moves.ts';
import { makeTile } from '../../shared/match3/tiles.ts';
import { INTRODUCTIONS, LEVELS } from '../../shared/modes/campaign-levels.ts';
import { campaign, type CampaignSettings, type CampaignView, starsFor } from '../../shared/modes/campaign.ts';
import { to } from '../address.ts';
import type { Feed } from '../feeds/feed.ts';
import { Problem } from '../parts/fields.tsx';
import { Stars } from '../parts/stars.tsx';
import { useStartTable } from '../parts/start-table.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { Board, lastSettled } from './board.tsx';
import { PlayerCard, Score } from './hud.tsx';
import type { Screen, ScreenProps } from './screen.ts';

const HINT_AFTER_MS = 6000;
const FEW_MOVES = 3;

type CampaignFeed = Feed<CampaignView, CampaignSettings>;

function Game({ feed, cover }: ScreenProps<CampaignView, CampaignSettings>): JSX.Element {
  const { settings, result } = feed;
  const [player] = feed.view.seats;
  const collected = player.collected.split(',').map(Number);
  const hint = useHint(feed);
  const introduction = INTRODUCTIONS[settings.level];
  return (
    <div
      class={`game campaign ${introduction ? 'introduced' : ''}`}
      style={{ '--ratio': settings.columns / settings.rows }}
    >
      <PlayerCard feed={feed} seat={0}>
        <Score value={player.score} />
        <Stars count={result?.stars ?? starsFor(player.movesLeft - 1, settings)} />
      </PlayerCard>
      <ul class="panel goals" aria-label="Still to collect">
        {settings.goals.map(
          (goal, colour) =>
            goal > 0 && (
              <li class={collected[colour] >= goal ? 'met' : ''}>
                <TileIcon tile={makeTile(colour)} />
                <b key={collected[colour]}>{collected[colour] >= goal ? '✓' : goal - collected[colour]}</b>
              </li>
            ),
        )}
      </ul>
      <div class={`panel status ${player.movesLeft <= FEW_MOVES ? 'urgent' : ''}`}>
        <p>Level {settings.level}</p>
        <p role="status">
          <span class="time">{player.movesLeft}</span> {player.movesLeft === 1 ? 'move' : 'moves'} left
        </p>
        <span class="fuse" style={{ scale: `${player.movesLeft / settings.moves} 1` }} />
      </div>
      <Board feed={feed} field={player} canMove={feed.playing} hint={hint}>
        {cover}
      </Board>
      {introduction && <p class="panel introduction">{introduction}</p>}
    </div>
  );
}

/** A good move, once the player has looked at the same board for a while. */
function useHint({ key, view, settings, playing, now }: CampaignFeed): Move | undefined {
  const [hint, setHint] = useState<Move>();
  const [{ n, readyAt }] = view.seats;
  useEffect(() => {
    setHint(undefined);
    if (!playing) return;
    const suggest = (): void =>
      setHint(campaign.bot.choose(view, 0, settings, 'medium', new Random(key, `hint ${n}`)));
    const timer = setTimeout(suggest, Math.max(readyAt - now(), 0) + HINT_AFTER_MS);
    return () => clearTimeout(timer);
  }, [key, n, playing]);
  return hint;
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
