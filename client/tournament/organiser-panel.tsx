import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Skill, SKILLS } from '../../shared/game/mode.ts';
import type { PairingOutcome } from '../../shared/tournaments/schemas.ts';
import { useAttempt } from '../hooks.ts';
import { Problem, Select, StreamerSwitch } from '../parts/fields.tsx';
import { PlayerName } from '../parts/player-name.tsx';
import { ShareLink } from '../parts/share-link.tsx';
import { Confirm } from './confirm.tsx';
import type { TournamentPageState } from './event.ts';
import { describeOutcome } from './wording.ts';

export function OrganiserPanel({
  event,
  joinKey,
}: {
  event: TournamentPageState;
  joinKey: string | undefined;
}): JSX.Element {
  const { id, tournament, send } = event;
  const { phase, paused, rounds, entrants } = tournament;
  const [problem, attempt] = useAttempt();
  const [skill, setSkill] = useState<Skill>('medium');
  const round = rounds.length + 1;
  const open = phase === 'registration';
  const late = entrants.filter(({ status }) => status === 'joined').length;
  return (
    <section class="panel stack" aria-label="Organiser">
      <h2>Run the event</h2>
      {open && joinKey && (
        <ShareLink label="Send this link to players" path={`tournament/${id}?join=${joinKey}`} secret />
      )}
      {open && (
        <div class="share">
          <Select label="Bot" value={skill} values={SKILLS.map((one) => [one, one])} onChange={setSkill} />
          <button onClick={() => attempt(send({ action: 'addBots', skill, count: 1 }))}>Add a bot</button>
        </div>
      )}
      {phase !== 'finished' && (
        <div class="actions">
          {phase !== 'playing' && (
            <button class="primary" onClick={() => attempt(send({ action: 'start', round }))}>
              Start round {round}
            </button>
          )}
          {!open && (
            <button onClick={() => attempt(send({ action: 'pause', on: !paused }))}>
              {paused ? 'Resume' : 'Pause'}
            </button>
          )}
        </div>
      )}
      {open && late > 0 && <p class="detail">{late} not checked in, who would be left out.</p>}
      {!open && <p class="detail">You can correct a result on its card, until the next round starts.</p>}
      <Problem text={problem} />
      <details>
        <summary>Broadcasting</summary>
        <div class="stack">
          <ShareLink label="Anyone with this link can watch" path={`tournament/${id}`} />
          <ShareLink label="Overlay for OBS, at 1280 × 720" path={`tournament/${id}/overlay`} />
          <StreamerSwitch />
        </div>
      </details>
      {!open && phase !== 'finished' && (
        <details>
          <summary>Remove a player</summary>
          <Entrants event={event} />
        </details>
      )}
    </section>
  );
}

export function Entrants({ event }: { event: TournamentPageState }): JSX.Element {
  const { tournament, me, organising, send } = event;
  const [removing, setRemoving] = useState<(typeof tournament.entrants)[number]>();
  const open = tournament.phase === 'registration';
  return (
    <>
      <ul class="seats entrants">
        {tournament.entrants.map(
          (entrant, player) =>
            !['withdrawn', 'removed'].includes(entrant.status) && (
              <li key={entrant.id}>
                <PlayerName {...entrant} />
                {player === me && <span class="tag you">you</span>}
                <span class="tools">
                  {open && entrant.status === 'in' && <span class="tag wins">checked in</span>}
                  {organising && <button onClick={() => setRemoving(entrant)}>Remove</button>}
                </span>
              </li>
            ),
        )}
      </ul>
      {removing && (
        <Confirm
          title="Remove this player?"
          verb="Yes, remove"
          act={() => send({ action: 'remove', id: removing.id })}
          onClose={() => setRemoving(undefined)}
        >
          <p>
            <PlayerName {...removing} /> loses any pairing in play, and cannot return.
          </p>
        </Confirm>
      )}
    </>
  );
}

interface CorrectionProps {
  event: TournamentPageState;
  round: number;
  board: number;
  onClose: () => void;
}

export function CorrectionForm({ event, round, board, onClose }: CorrectionProps): JSX.Element {
  const { tournament, send } = event;
  const pairing = tournament.rounds[round - 1][board];
  const outcomes = (['first', 'second', 'draw', 'neither'] as const).filter(
    (one) => one !== pairing.outcome && (one !== 'draw' || tournament.settings.format === 'swiss'),
  );
  const [outcome, setOutcome] = useState<PairingOutcome>(outcomes[0]);
  const [note, setNote] = useState('');
  return (
    <Confirm
      title="Correct this result"
      verb="Save the correction"
      act={() => send({ action: 'correct', round, board, outcome, note: note.trim() || undefined })}
      onClose={onClose}
    >
      <p class="detail">
        It stands as {describeOutcome(tournament, pairing, pairing.outcome!)}. Everyone will see the change.
      </p>
      <Select
        label="Make it"
        value={outcome}
        values={outcomes.map((one) => [one, describeOutcome(tournament, pairing, one)])}
        onChange={setOutcome}
      />
      <label>
        Reason (optional)
        <input value={note} onInput={(input) => setNote(input.currentTarget.value)} />
      </label>
    </Confirm>
  );
}
