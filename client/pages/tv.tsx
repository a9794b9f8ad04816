import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import { tableSettingsOf, isLive } from '../../shared/protocol/state.ts';
import { useTableClient } from '../feeds/live.ts';
import { useLasting, usePolled } from '../hooks.ts';
import { Notice, Refused } from '../parts/notice.tsx';
import { TableView } from '../room/table-view.tsx';
import { visitor } from '../visitor.ts';

const REFRESH_MS = 2000;
/** How long a finished or paused game stays on screen before the page switches to another. */
const LINGER_MS = 8000;

/** Shows the best live public game to its end, and then the best one after that. */
export function TvPage(): JSX.Element {
  const best = usePolled(() => visitor.api.tv(), REFRESH_MS);
  const [showing, setShowing] = useState<string>();
  const next = (best instanceof Refusal ? undefined : best?.watchLink) ?? undefined;
  useEffect(() => setShowing((current) => current ?? next), [next]);

  if (showing)
    return (
      <Channel
        key={showing}
        link={showing}
        onPrivate={() => setShowing(next === showing ? undefined : next)}
        onOver={next && next !== showing ? () => setShowing(next) : undefined}
      />
    );
  if (!best) return <Notice title="Tuning in…" />;
  if (best instanceof Refusal) return <Refused title="The TV cannot be shown" refusal={best} />;
  return (
    <Notice title="Lanternfall TV" passing>
      No public game is being played. The next one will appear here by itself.
    </Notice>
  );
}

interface ChannelProps {
  link: string;
  onPrivate: () => void;
  onOver?: () => void;
}

function Channel({ link, onPrivate, onOver }: ChannelProps): JSX.Element {
  const client = useTableClient(link);
  const { state, status } = client?.connection ?? {};
  const idle = status !== 'online' || !isLive(state!) || state!.paused !== '';
  const stale = useLasting(idle, LINGER_MS);
  useEffect(() => void (stale && onOver?.()), [stale, onOver]);
  const isPrivate = !!state && !tableSettingsOf(state).listed;
  useEffect(() => void (isPrivate && onPrivate()), [isPrivate]);
  return <TableView client={isPrivate ? undefined : client} />;
}
