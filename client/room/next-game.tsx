import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import type { Refusal } from '../../shared/game/refusal.ts';
import { isMidSeries } from '../../shared/game/series.ts';
import { awaitsHost } from '../../shared/protocol/hosting.ts';
import { hasFreeSeat, isFree, tableSettingsOf, type TableState } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { to } from '../address.ts';
import { useAttempt } from '../hooks.ts';
import { Problem } from '../parts/fields.tsx';
import { explain } from '../troubles.ts';
import { FixtureNote } from './fixture.tsx';
import { forgetTable } from './unfinished.ts';

interface Props {
  client: TableClient;
  primary?: boolean;
}

/** The button that moves this visitor toward the next game, and the reason if the server is delaying their request. */
export function NextGame(props: Props): JSX.Element {
  return (
    <>
      <NextStep {...props} />
      <Problem text={explain(props.client.readyRefusal)} />
    </>
  );
}

function NextStep({ client, primary = true }: Props): JSX.Element | null {
  const { state, admission } = client.connection;
  const { players, matchId } = state!;
  const settings = tableSettingsOf(state!);
  const [problem, attempt] = useAttempt();
  const others = players.filter((player, seat) => !isFree(player, state!) && seat !== client.seat);

  if (settings.fixture) return <FixtureNote client={client} fixture={settings.fixture} />;
  // A series continues when a player asks for the next game. Server bots never ask, so the host must start it.
  const botsOnly = client.seat === undefined && others.every(({ bot }) => bot);
  if (client.isHost && (botsOnly || awaitsHost(settings, matchId, players))) {
    const start = async (): Promise<Refusal | undefined> => {
      if (client.seat !== undefined) await client.ready();
      return client.host({ action: 'start' });
    };
    const everyoneReady = others.length > 0 && others.every(({ ready, connected }) => ready && connected);
    return (
      <>
        <button class="primary" disabled={!everyoneReady} onClick={() => attempt(start())}>
          {everyoneReady ? 'Start' : 'Waiting for players'}
        </button>
        <Problem text={problem} />
      </>
    );
  }
  if (client.seat === undefined) {
    const seatFree = admission!.noSeat && !settings.locked && hasFreeSeat(state!);
    return seatFree ? (
      <button class="primary" onClick={() => client.connection.rejoin()}>
        Take a seat
      </button>
    ) : null;
  }
  if (matchId === '' && !settings.hosted) return null;
  const { ready } = players[client.seat];
  const asked = others.some((other) => other.ready && !other.bot);
  return (
    <button class={primary ? 'primary' : ''} disabled={ready} onClick={() => void client.ready()}>
      {ready ? 'Waiting…' : readyLabel(state!, asked)}
    </button>
  );
}

function readyLabel(state: TableState, asked: boolean): string {
  const { bestOf, hosted, rated } = tableSettingsOf(state);
  if (state.matchId !== '' && isMidSeries(bestOf, state.matchId, state.players)) return 'Next game';
  if (hosted) return 'Ready';
  if (rated) return asked ? 'Accept, unrated' : 'Unrated rematch';
  return state.players.length === 1 ? 'Play again' : asked ? 'Accept rematch' : 'Rematch';
}

/** Leaves the table, and frees the seat if the table allows that. */
export function LeaveButton({ client }: { client: TableClient }): JSX.Element {
  const { route } = useLocation();
  const { fixture } = tableSettingsOf(client.connection.state!);
  if (fixture)
    return (
      <a class="button" href={to(fixture.home)}>
        Tournament
      </a>
    );
  const leave = async (): Promise<void> => {
    if (client.connection.admission!.invitation) await client.leave();
    forgetTable(client.connection.link);
    route(to(''));
  };
  return <button onClick={() => void leave()}>Leave</button>;
}
