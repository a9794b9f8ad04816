import type { JSX } from 'preact';
import { SKILLS } from '../../shared/game/mode.ts';
import { tableSettingsOf, isFree, isLive, type PlayerStatus } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { useAttempt } from '../hooks.ts';
import { Problem } from '../parts/fields.tsx';
import { PlayerName } from '../parts/player-name.tsx';

/** Lists the seats, with controls for each if the viewer is the host. */
export function Seats({ client }: { client: TableClient }): JSX.Element {
  const state = client.connection.state!;
  const { host, hosted, muted } = tableSettingsOf(state);
  const [problem, attempt] = useAttempt();
  const firstFree = state.players.findIndex((player) => isFree(player, state));

  const taken = (player: PlayerStatus, seat: number): JSX.Element => {
    const { id, connected, kicked, ready, bot } = player;
    return (
      <li key={id}>
        <PlayerName {...player} />
        {seat === client.seat && <span class="tag you">you</span>}
        {id === host?.id && <span class="tag">host</span>}
        {kicked || !connected ? (
          <span class="tag away">{kicked ? 'removed' : 'away, seat kept'}</span>
        ) : (
          ready && hosted && <span class="tag wins">ready</span>
        )}
        {client.isHost && seat !== client.seat && !kicked && (
          <span class="tools">
            {!bot && (
              <button onClick={() => attempt(client.host({ action: 'handOver', id }))}>Make host</button>
            )}
            {!bot && (
              <button onClick={() => attempt(client.host({ action: 'mute', id, on: !muted.includes(id) }))}>
                {muted.includes(id) ? 'Unmute' : 'Mute'}
              </button>
            )}
            <button onClick={() => attempt(client.host({ action: 'kick', id }))}>Kick</button>
          </span>
        )}
      </li>
    );
  };

  const free = (seat: number): JSX.Element => (
    <li key={seat} class="free">
      Free seat
      {client.isHost && seat === firstFree && !isLive(state) && (
        <span class="tools">
          Add a bot:
          {SKILLS.map((skill) => (
            <button onClick={() => attempt(client.host({ action: 'addBot', skill }))}>{skill}</button>
          ))}
        </span>
      )}
    </li>
  );

  return (
    <>
      <ul class="seats">
        {state.players.map((player, seat) => (isFree(player, state) ? free(seat) : taken(player, seat)))}
      </ul>
      {host && !state.players.some(({ id }) => id === host.id) && (
        <p class="detail">
          Hosted by <bdi>{host.name}</bdi>, who is not playing.
        </p>
      )}
      <Problem text={problem} />
    </>
  );
}
