import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isLive } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { Lesson } from './lesson.tsx';
import { ShareLink } from './share-link.tsx';

type Drawer = 'help' | 'share' | 'resign';

/** The strip under a game: the connection, the audience, and what can be done besides moving. */
export function TableBar({ client }: { client: TableClient }): JSX.Element {
  const { status, state, admission } = client.connection;
  const [open, setOpen] = useState<Drawer>();
  const canResign = client.seat !== undefined && isLive(state!);
  const toggle = (drawer: Drawer, label: string): JSX.Element => (
    <button
      class="quiet"
      aria-expanded={open === drawer}
      onClick={() => setOpen(open === drawer ? undefined : drawer)}
    >
      {label}
    </button>
  );
  const resign = (): void => {
    setOpen(undefined);
    void client.resign();
  };

  return (
    <footer class="table-bar">
      <p class={`connection ${status}`}>
        {status !== 'online' ? 'Reconnecting' : client.seat === undefined ? 'Watching live' : 'Connected'}
        {state!.viewers > 0 && ` · ${state!.viewers} watching`}
      </p>
      <div class="actions">
        {toggle('help', 'Help')}
        {toggle('share', 'Share')}
        {canResign && toggle('resign', 'Resign')}
      </div>
      {open === 'help' && (
        <div class="panel drawer">
          <Lesson mode={state!.mode} />
        </div>
      )}
      {open === 'share' && (
        <div class="panel drawer">
          <ShareLink label="Anyone with this link can watch" path={`watch/${admission!.watchLink}`} />
        </div>
      )}
      {open === 'resign' && canResign && (
        <div class="panel drawer actions">
          <button class="danger" onClick={resign}>
            Give up this game
          </button>
          <button onClick={() => setOpen(undefined)}>Keep playing</button>
        </div>
      )}
    </footer>
  );
}
