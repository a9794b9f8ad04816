import type { JSX } from 'preact';
import { hasFreeSeat, tableSettingsOf } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { listingOf } from '../catalogue.ts';
import { useTitle } from '../hooks.ts';
import { Emblem } from '../parts/emblem.tsx';
import { Lesson } from '../parts/lesson.tsx';
import { Chat } from './chat.tsx';
import { Invitation } from './invitation.tsx';
import { LeaveButton, NextGame } from './next-game.tsx';
import { RoomSettings } from './room-settings.tsx';
import { Seats } from './seats.tsx';

export function WaitingRoom({ client }: { client: TableClient }): JSX.Element {
  const { state, admission } = client.connection;
  const { hosted, host } = tableSettingsOf(state!);
  const { title } = listingOf(state!.mode);
  useTitle(`${title} room`);
  return (
    <div class="cards waiting">
      <section class="panel stack">
        <Emblem mode={state!.mode} />
        <h1>{title}</h1>
        <p role="status">
          {hosted
            ? 'The host starts the game once everyone is ready.'
            : 'The game starts as soon as everyone is here.'}
        </p>
        {admission!.noSeat && <p class="detail">You are watching. {admission!.noSeat.message}</p>}
        <Seats client={client} />
        <div class="actions">
          <NextGame client={client} />
          <LeaveButton client={client} />
        </div>
        <Invitation admission={admission!} seatFree={hasFreeSeat(state!)} />
      </section>
      <div class="stack">
        {host && state!.players.length > 1 && (
          <details class="panel" open={hosted}>
            <summary>Room settings</summary>
            <RoomSettings client={client} />
          </details>
        )}
        <section class="panel stack">
          <h2>Chat</h2>
          <Chat client={client} />
        </section>
        <section class="panel stack">
          <h2>How to play</h2>
          <Lesson mode={state!.mode} inRoom />
        </section>
      </div>
    </div>
  );
}
