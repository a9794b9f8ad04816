import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { resultOf } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { listingOf } from '../catalogue.ts';
import type { Feed } from '../feeds/feed.ts';
import { liveFeed } from '../feeds/live.ts';
import { SCREENS } from '../games/registry.ts';
import { useTicking, useTitle } from '../hooks.ts';
import { Notice } from '../parts/notice.tsx';

import { Interruption, ResultPanel } from '../parts/table-cover.tsx';
import { NeverBegan } from '../players/rated-game.tsx';
import { TableBar } from './table-bar.tsx';
import { WaitingRoom } from './waiting-room.tsx';

const CLOSED: Record<string, string> = {
  not_found: 'No such room',
  expired: 'This room has closed',
  closed: 'This room has closed',
  banned: 'Banned',
  replaced: 'Open elsewhere',
  signed_out: 'Signed out',
  kicked: 'Removed from the room',
  left: 'Not at this table',
};
const RESULT_DELAY_MS = { least: 400, most: 5000 };

/** A table in whatever state it is in: being joined, waiting, in play, or closed. */
export function TableView({ client }: { client: TableClient | undefined }): JSX.Element {
  const { state, status, problem, clock } = client?.connection ?? {};
  // No message marks the end of a countdown, so the page watches for it.
  useTicking(50, !!clock?.countdown);
  if (problem?.code === 'never_began') return <NeverBegan message={problem.message} />;
  if (status === 'closed')
    return <Notice title={CLOSED[problem?.code ?? ''] ?? 'Cannot join'}>{problem?.message}</Notice>;
  if (!client || !state)
    return <Notice title="Joining…">{problem && `${problem.message} Still trying.`}</Notice>;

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
      <screen.Game feed={feed} cover={cover} />
      <TableBar client={client} />
    </div>
  );
}

/** Whether the last move has been shown. For someone who arrives after the end, it has. */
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
