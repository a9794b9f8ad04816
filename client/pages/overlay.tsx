import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Feed } from '../feeds/feed.ts';
import { liveFeed, useTableClient } from '../feeds/live.ts';
import { SCREENS } from '../games/registry.ts';
import { usePolled, useTitle, useTransparentPage } from '../hooks.ts';
import { ResultSummary } from '../parts/result-summary.tsx';
import { useSettled } from '../room/table-view.tsx';
import { visitor } from '../visitor.ts';

const REFRESH_MS = 1500;

/** A streaming overlay that follows one player from table to table, with a transparent background and no controls. */
export function OverlayPage({ secret }: { secret: string }): JSX.Element {
  const followed = usePolled(() => visitor.api.follow(secret), REFRESH_MS, secret);
  useTitle('Overlay');
  useTransparentPage();
  return (
    <div class="table overlay">
      <h1 class="visually-hidden">Overlay</h1>
      {followed instanceof Refusal
        ? followed.code === 'not_found' && (
            <p class="panel">{followed.message} Copy yours again from the Streaming page.</p>
          )
        : followed?.watchLink && <Following link={followed.watchLink} playerId={followed.playerId} />}
    </div>
  );
}

function Following({ link, playerId }: { link: string; playerId: string }): JSX.Element | null {
  const client = useTableClient(link);
  const feed = client && liveFeed(client);
  const state = client?.connection.state;
  const focus = state?.players.findIndex(({ id }) => id === playerId) ?? -1;
  return feed && focus >= 0 ? <Game feed={{ ...feed, focus }} mode={state!.mode} /> : null;
}

function Game({ feed, mode }: { feed: Feed; mode: string }): JSX.Element {
  const screen = SCREENS[mode];
  const settled = useSettled(feed, screen.settlesAt(feed.view));
  const cover = feed.result && settled && (
    <div class="cover">
      <div class="panel stack result">
        <ResultSummary mode={mode} result={feed.result} players={feed.players} seat={undefined} />
      </div>
    </div>
  );
  return <screen.Game feed={feed} cover={cover} />;
}
