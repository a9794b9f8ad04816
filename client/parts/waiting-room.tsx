import type { JSX } from 'preact';
import type { Admission } from '../../shared/protocol/messages.ts';
import type { TableState } from '../../shared/protocol/state.ts';
import { listingOf } from '../catalogue.ts';
import { Lesson } from './lesson.tsx';
import { PlayerName } from './player-name.tsx';
import { ShareLink } from './share-link.tsx';

const LOOPBACK = /^(localhost|127\.|\[::1\])/;

export function WaitingRoom({ state, admission }: { state: TableState; admission: Admission }): JSX.Element {
  const inviting = admission.invitation?.seatLink && state.players.some(({ name }) => name === '');
  return (
    <section class="panel notice stack">
      <h1>{listingOf(state.mode).title}</h1>
      <p role="status">The game starts as soon as everyone is here.</p>
      <ul class="seats">
        {state.players.map((player) => (
          <li class={player.name === '' ? 'free' : ''}>
            {player.name === '' ? 'Free seat' : <PlayerName {...player} />}
            {player.id === admission.playerId && <span class="tag you">you</span>}
            {player.name !== '' && !player.connected && <span class="tag away">away, seat kept</span>}
          </li>
        ))}
      </ul>
      {inviting && (
        <ShareLink label="Send this link to play" path={`play/${admission.invitation?.seatLink}`} />
      )}
      <ShareLink label="This link only watches" path={`watch/${admission.watchLink}`} />
      {inviting && LOOPBACK.test(location.hostname) && (
        <p class="detail">
          These links work on this computer only. For other devices, start the server with{' '}
          <code>--host 0.0.0.0</code> and open the address that it prints.
        </p>
      )}
      <Lesson mode={state.mode} />
    </section>
  );
}
