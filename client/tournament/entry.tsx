import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import { useAttempt } from '../hooks.ts';
import { Problem } from '../parts/fields.tsx';
import { SeatLink } from '../parts/seat-link.tsx';
import { visitor } from '../visitor.ts';
import { Confirm } from './confirm.tsx';
import { type TournamentPageState, useSeat } from './event.ts';

/** Shows the visitor's status in the tournament, with controls to join, check in, go to their game or withdraw. */
export function Entry({
  event,
  joinKey,
}: {
  event: TournamentPageState;
  joinKey: string | undefined;
}): JSX.Element | null {
  const { tournament, me, send } = event;
  const seatLink = useSeat(event);
  const [problem, attempt] = useAttempt();
  const [leaving, setLeaving] = useState(false);
  const status = tournament.entrants[me]?.status;
  const open = tournament.phase === 'registration';
  const canJoin = open && (me < 0 || status === 'withdrawn');
  if (canJoin && joinKey) return <JoinForm event={event} joinKey={joinKey} />;
  if (me < 0) return open ? <p class="detail">To play, ask the organiser for the invitation link.</p> : null;

  const canCheckIn =
    tournament.phase !== 'finished' && !isOut(event) && status === (open ? 'joined' : 'away');
  const taking = tournament.phase !== 'finished' && !isOut(event) && (status === 'in' || canCheckIn);
  return (
    <>
      <p role="status">{seatLink ? 'Your game is waiting.' : describePlace(event)}</p>
      {taking && (
        <div class="actions">
          {seatLink && <SeatLink link={seatLink}>Go to your game</SeatLink>}
          {canCheckIn && (
            <button class="primary" onClick={() => attempt(send({ action: 'checkIn' }))}>
              Check in
            </button>
          )}
          <button class="quiet" onClick={() => setLeaving(true)}>
            Withdraw
          </button>
        </div>
      )}
      <Problem text={problem} />
      {leaving && (
        <Confirm
          title="Withdraw?"
          verb="Yes, withdraw"
          act={() => send({ action: 'withdraw' })}
          onClose={() => setLeaving(false)}
        >
          <p>
            {open
              ? 'You can join again until it starts.'
              : 'You lose any pairing in play, and cannot return.'}
          </p>
        </Confirm>
      )}
    </>
  );
}

function isOut({ tournament, me }: TournamentPageState): boolean {
  return (
    tournament.settings.format === 'knockout' &&
    tournament.standings.some((row) => row.player === me && row.losses > 0)
  );
}

function describePlace(event: TournamentPageState): string {
  const { entrants, phase, standings, rounds } = event.tournament;
  const { status } = entrants[event.me];
  const standing = standings.find(({ player }) => player === event.me);
  if (status === 'withdrawn') return 'You have withdrawn.';
  if (status === 'removed') return 'The organiser has removed you.';
  if (event.tournament.endedEarly) return 'The tournament was stopped before its end.';
  if (status === 'joined')
    return phase === 'registration'
      ? 'You have a place. Check in when you are ready to play: only those who do are paired.'
      : 'The tournament began before you checked in.';
  if (phase === 'finished') return `You finished in place ${standing!.rank} of ${standings.length}.`;
  if (isOut(event)) return 'You are out, and welcome to watch the rest.';
  if (status === 'away') return 'You missed your game. Check in to be paired again.';
  const bye = rounds.at(-1)?.some(({ players, by }) => by === 'bye' && players.includes(event.me));
  const summary =
    phase === 'registration' ? 'You are checked in.' : bye ? 'You have a bye, which counts as a win.' : '';
  return `${summary} Keep this page open, and it takes you to your next game.`;
}

function JoinForm({ event, joinKey }: { event: TournamentPageState; joinKey: string }): JSX.Element {
  const [name, setName] = useState(visitor.player?.name ?? '');
  const [problem, attempt] = useAttempt();
  async function join(): Promise<Refusal | undefined> {
    const renamed = name && name !== visitor.player?.name && (await visitor.rename(name));
    return renamed instanceof Refusal ? renamed : event.send({ action: 'join', key: joinKey });
  }
  return (
    <form class="stack" onSubmit={(submit) => (submit.preventDefault(), attempt(join()))}>
      <div class="share">
        <label>
          Play as
          <input
            value={name}
            onInput={(input) => setName(input.currentTarget.value)}
            readOnly={visitor.player?.account}
            placeholder="Your name"
            autocomplete="nickname"
          />
        </label>
        <button class={event.organising ? '' : 'primary'}>Join</button>
      </div>
      <Problem text={problem} />
    </form>
  );
}
