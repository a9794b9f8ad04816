import type { JSX } from 'preact';
import type { Lineup } from '../../shared/protocol/hosting.ts';
import { tableSettingsOf, isLive } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { listingOf } from '../catalogue.ts';
import { useAttempt } from '../hooks.ts';
import { Choices, type Chosen } from '../parts/choices.tsx';
import { Check, Problem, Select } from '../parts/fields.tsx';
import { DELAYS, SERIES, VERSUS } from '../parts/lineup.ts';

/** The table's game and access settings. Everyone can see them, and the host can change them. */
export function RoomSettings({ client }: { client: TableClient }): JSX.Element {
  const state = client.connection.state!;
  const { options, bestOf, delaySeconds, listed, locked, accountsOnly } = tableSettingsOf(state);
  const [problem, attempt] = useAttempt();
  const seats = state.players.length;
  const lineup: Lineup = { mode: state.mode, options, seats, bestOf, delaySeconds, listed };
  const configure = (change: Partial<Lineup>): void =>
    attempt(client.host({ action: 'configure', ...lineup, ...change }));
  const choose = ({ seats, ...options }: Chosen): void => configure({ seats, options });
  const changeMode = (mode: string): void =>
    configure({
      mode,
      options: {},
      seats: listingOf(mode).choices.some(({ name }) => name === 'seats') ? seats : undefined,
    });

  return (
    <>
      <fieldset class="choices" disabled={!client.isHost || isLive(state)} aria-label="The game">
        <Select
          label="Game"
          value={state.mode}
          values={VERSUS.map(({ id, title }) => [id, title])}
          onChange={changeMode}
        />
        <Choices
          listing={listingOf(state.mode)}
          chosen={{ ...(options as Chosen), seats }}
          onChange={choose}
        />
        <Select label="Series" value={bestOf} values={SERIES} onChange={(bestOf) => configure({ bestOf })} />
        <Select<number>
          label="Spectator delay"
          value={delaySeconds}
          values={DELAYS}
          onChange={(delaySeconds) => configure({ delaySeconds })}
        />
        <Check
          label="Public: list it on the home page"
          on={listed}
          onChange={(listed) => configure({ listed })}
        />
      </fieldset>
      <fieldset disabled={!client.isHost} aria-label="Who gets in">
        <Check
          label="Locked: seat nobody new"
          on={locked}
          onChange={(on) => attempt(client.host({ action: 'lock', on }))}
        />
        <Check
          label="Seat only players with an account"
          on={accountsOnly}
          onChange={(on) => attempt(client.host({ action: 'accountsOnly', on }))}
        />
        {client.isHost && !isLive(state) && (
          <Check
            label="I play too"
            on={client.seat !== undefined}
            onChange={(on) => attempt(client.host({ action: 'sit', on }))}
          />
        )}
      </fieldset>
      <Problem text={problem} />
    </>
  );
}
