import { useEffect, useState } from 'preact/hooks';
import { systemClock } from '../../libraries/system-clock.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Platform } from '../../shared/protocol/connection.ts';
import { Sdk } from '../../shared/protocol/sdk.ts';
import { clockRuns, isLive, resultOf } from '../../shared/protocol/state.ts';
import { TableClient } from '../../shared/protocol/table-client.ts';
import { fullAddress } from '../address.ts';
import { useRedraw } from '../hooks.ts';
import { visitor } from '../visitor.ts';
import { savedCommitments } from './commitments.ts';
import type { Feed } from './feed.ts';

export function browserPlatform(): Platform {
  return {
    api: visitor.api,
    sdk: new Sdk(fullAddress('')),
    signIn: () => visitor.signIn(),
    ...systemClock,
  };
}

/** Connects to the table, and stays connected until the component unmounts or the link changes. */
export function useTableClient(link: string): TableClient | undefined {
  const redraw = useRedraw();
  const [client, setClient] = useState<TableClient>();
  useEffect(() => {
    const joined = new TableClient(browserPlatform(), link, {
      commitments: savedCommitments(),
      onChange: redraw,
    });
    const { connection } = joined;
    const showNewName = (): void => void (connection.status === 'online' && connection.rejoin());
    visitor.addEventListener('change', showNewName);
    setClient(joined);
    return () => {
      visitor.removeEventListener('change', showNewName);
      connection.close();
    };
  }, [link]);
  return client?.connection.link === link ? client : undefined;
}

export function liveFeed(client: TableClient): Feed | undefined {
  const { state, status, clock } = client.connection;
  if (!state?.view) return undefined;
  return {
    key: state.matchId,
    view: state.view,
    settings: JSON.parse(state.settings),
    players: state.players,
    result: resultOf(state),
    seat: client.seat,
    playing: client.seat !== undefined && status === 'online' && clockRuns(state) && clock.countdown === 0,
    predictor: client.predictor,
    pause:
      (client.isHost || client.isSolo) && isLive(state)
        ? { held: state.paused === 'host', set: (on) => void client.host({ action: 'pause', on }) }
        : undefined,
    speed: 1,
    now: () => clock.now(),
    async input(input, notBefore = 0) {
      // The client's clock runs behind the server's, so an input sent after this wait never arrives too early.
      for (let wait; (wait = clock.until(notBefore)) > 0;) {
        if (wait === Infinity) return new Refusal('paused', 'The match is paused.');
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
      return client.input(input);
    },
  };
}
