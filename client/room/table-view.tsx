import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Refusal } from '../../shared/game/refusal.ts';
import { resultOf } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { listingOf } from '../catalogue.ts';
import type { Feed } from '../feeds/feed.ts';
import { liveFeed } from '../feeds/live.ts';
import { SCREENS } from '../games/registry.ts';
import { useTicking, useTitle } from '../hooks.ts';
import { Notice, Refused } from '../parts/notice.tsx';
import { Interruption } from '../parts/interruption.tsx';
import { ResultPanel } from '../parts/result-panel.tsx';
import { NeverBegan } from '../players/rated-game.tsx';
import { TableBar } from './table-bar.tsx';
import { WaitingRoom } from './waiting-room.tsx';

/** The refusal codes that reloading the page may resolve. */
const WORTH_REOPENING = ['replaced', 'left', 'signed_out'];
const RESULT_DELAY_MS = { least: 400, most: 5000 };

/** A table in whatever state it is in: being joined, waiting, in play, or closed. */
export function TableView({ client }: { client: TableClient | undefined }): JSX.Element {
  const { state, status, problem } = client?.connection ?? {};
  // The server sends no message when a countdown ends, so the component re-renders on a timer to notice.
  useTicking(50, !!client?.countdown);
  if (problem?.code === 'never_began') return <NeverBegan message={problem.message} />;
  if (problem && (status === 'closed' || !state)) return <NoEntry refusal={problem} />;
  if (!client || !state) return <Notice title="Joining…" />;

  const feed = liveFeed(client);
  if (feed) return <LiveGame client={client} feed={feed} mode={state.mode} />;
  const result = resultOf(state);
  if (result)
    return (
      <div class="notice">
        <ResultPanel client={client} result={result} />
      </div>
    );
  if (status !== 'online') return <Notice title="Reconnecting…">The room and its links are kept.</Notice>;
  return <WaitingRoom client={client} />;
}

function NoEntry({ refusal }: { refusal: Refusal }): JSX.Element {
  const again = WORTH_REOPENING.includes(refusal.code) && (
    <button class="primary" onClick={() => location.reload()}>
      Try again
    </button>
  );
  return (
    <Refused
      title={refusal.code === 'not_found' ? 'No such room' : 'Cannot join'}
      refusal={refusal}
      actions={again}
    />
  );
}

function LiveGame({ client, feed, mode }: { client: TableClient; feed: Feed; mode: string }): JSX.Element {
  const screen = SCREENS[mode];
  const { status } = client.connection;
  const awaited = feed.playing && screen.awaits?.(feed.view, feed.seat!);
  useTitle(awaited ? 'Your turn' : listingOf(mode).title);
  const settled = useSettled(feed, screen.settlesAt(feed.view));

  const cover =
    feed.result && settled && status === 'online' ? (
      <div class="cover">
        <ResultPanel client={client} result={feed.result}>
          {screen.Onward && feed.seat !== undefined && <screen.Onward feed={feed} />}
        </ResultPanel>
      </div>
    ) : (
      <Interruption client={client} />
    );
  return (
    <div class="table">
      <h1 class="visually-hidden">{listingOf(mode).title}</h1>
      <screen.Game feed={feed} cover={cover} />
      <TableBar client={client} />
    </div>
  );
}

/** Whether the last move's animation has ended. It is true at once for a viewer who arrives after the game. */
export function useSettled({ key, result, now }: Feed, settlesAt: number): boolean {
  const seenLive = useRef('');
  const [settledKey, setSettledKey] = useState('');
  if (!result) seenLive.current = key;
  useEffect(() => {
    if (!result) return;
    const wait = RESULT_DELAY_MS.least + Math.max(0, Math.min(settlesAt - now(), RESULT_DELAY_MS.most));
    const timer = setTimeout(() => setSettledKey(key), wait);
    return () => clearTimeout(timer);
  }, [key, !result]);
  return seenLive.current !== key || settledKey === key;
}
