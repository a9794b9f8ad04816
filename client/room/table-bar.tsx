import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { hasFreeSeat, isLive, tableSettingsOf } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { Lesson } from '../parts/lesson.tsx';
import { useStreamer } from '../streamer.ts';
import { Chat } from './chat.tsx';
import { Invitation } from './invitation.tsx';
import { LeaveButton } from './next-game.tsx';
import { RoomSettings } from './room-settings.tsx';
import { Seats } from './seats.tsx';

type Drawer = 'Help' | 'Chat' | 'Room' | 'Resign';

/** The bar under a game: the connection status, the spectator count, and the Help, Chat, Room and Resign drawers. */
export function TableBar({ client }: { client: TableClient }): JSX.Element {
  const { state, status, chat } = client.connection;
  const [open, setOpen] = useState<Drawer>();
  const [streamer] = useStreamer();
  const lastRead = useRef(chat.at(-1));
  if (open === 'Chat') lastRead.current = chat.at(-1);
  const unread = !streamer && chat.length > 0 && chat.at(-1) !== lastRead.current;
  const canResign = client.seat !== undefined && status === 'online' && isLive(state!);
  const drawers: Drawer[] = ['Help', 'Chat', 'Room', ...(canResign ? (['Resign'] as const) : [])];
  usePauseWhile(client, canResign && client.isSolo && (open === 'Help' || open === 'Resign'));
  const bar = useRef<HTMLElement>(null);
  const close = (): void => {
    bar.current?.querySelector<HTMLElement>('[aria-expanded=true]')?.focus();
    setOpen(undefined);
  };

  return (
    <footer ref={bar} class="table-bar" onKeyDown={(event) => event.key === 'Escape' && close()}>
      <ConnectionLine client={client} />
      <div class="actions">
        {drawers.map((drawer) => (
          <button
            key={drawer}
            class={`quiet ${drawer === 'Chat' && unread ? 'unread' : ''}`}
            aria-expanded={open === drawer}
            onClick={() => setOpen(open === drawer ? undefined : drawer)}
          >
            {drawer}
          </button>
        ))}
      </div>
      {open && drawers.includes(open) && (
        <div class="panel drawer stack" role="group" aria-label={open}>
          {open === 'Help' && <Lesson mode={state!.mode} inRoom />}
          {open === 'Chat' && <Chat client={client} />}
          {open === 'Room' && <RoomDrawer client={client} onDone={close} />}
          {open === 'Resign' && (
            <div class="actions">
              <button class="danger" onClick={() => void client.resign().then(close)}>
                Give up this game
              </button>
              <button onClick={close}>Keep playing</button>
            </div>
          )}
        </div>
      )}
    </footer>
  );
}

/** Pauses the game while the condition holds. A game that the player had paused already stays paused. */
function usePauseWhile(client: TableClient, condition: boolean): void {
  const pausedHere = useRef(false);
  useEffect(() => {
    if (condition && client.connection.state!.paused !== 'host') {
      pausedHere.current = true;
      void client.host({ action: 'pause', on: true });
    } else if (!condition && pausedHere.current) {
      pausedHere.current = false;
      void client.host({ action: 'pause', on: false });
    }
  }, [condition]);
}

function ConnectionLine({ client }: { client: TableClient }): JSX.Element {
  const { status, state, admission } = client.connection;
  const { delaySeconds } = tableSettingsOf(state!);
  const watching = delaySeconds > 0 ? `Watching ${delaySeconds} s behind` : 'Watching live';
  return (
    <p class={`connection ${status}`}>
      {status !== 'online' ? 'Reconnecting' : admission!.invitation ? 'Connected' : watching}
      {state!.viewers > 0 && ` · ${state!.viewers}\u00a0watching`}
    </p>
  );
}

function RoomDrawer({ client, onDone }: { client: TableClient; onDone: () => void }): JSX.Element {
  const { state, admission } = client.connection;
  const multiplayer = state!.players.length > 1;
  return (
    <>
      {client.isHost && isLive(state!) && state!.paused === '' && (
        <button onClick={() => void client.host({ action: 'pause', on: true }).then(onDone)}>
          Pause the game
        </button>
      )}
      {admission!.noSeat && <p class="detail">You are watching. {admission!.noSeat.message}</p>}
      {multiplayer && <Seats client={client} />}
      {tableSettingsOf(state!).fixture && <LeaveButton client={client} />}
      <Invitation admission={admission!} seatFree={hasFreeSeat(state!)} />
      {multiplayer && tableSettingsOf(state!).host && (
        <details>
          <summary>Room settings</summary>
          <RoomSettings client={client} />
        </details>
      )}
    </>
  );
}
