import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { useEffect } from 'preact/hooks';
import type { Fixture } from '../../shared/protocol/hosting.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { to } from '../address.ts';

const READING_MS = 4000;

/** Says what happens next at a tournament table. After its last game, players return to the tournament's page. */
export function FixtureNote({
  client,
  fixture,
}: {
  client: TableClient;
  fixture: Fixture;
}): JSX.Element | null {
  const { route } = useLocation();
  const returning = fixture.state === 'over' && client.seat !== undefined;
  useEffect(() => {
    if (!returning) return;
    const timer = setTimeout(() => route(to(fixture.home), true), READING_MS);
    return () => clearTimeout(timer);
  }, [returning]);

  const { players, matchId } = client.connection.state!;
  const text = {
    over: `This pairing is decided.${returning ? ' Back to the tournament in a moment…' : ''}`,
    paused: 'The organiser has paused the tournament.',
    open: players.every(({ connected }) => connected)
      ? matchId && 'Any further game starts by itself.'
      : 'A player who does not arrive in time forfeits.',
  }[fixture.state];
  return text ? (
    <p class="detail wide" role="status">
      {text}
    </p>
  ) : null;
}
