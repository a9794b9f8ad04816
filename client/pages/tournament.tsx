import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import type { PublicTournament } from '../../shared/tournaments/public-tournament.ts';
import { to } from '../address.ts';
import { useLoaded, useTicking, useTitle } from '../hooks.ts';
import { Lesson } from '../parts/lesson.tsx';
import { Notice, Refused } from '../parts/notice.tsx';
import { Rounds } from '../tournament/bracket.tsx';
import { currentTournament } from '../tournament/current.ts';
import { Entry } from '../tournament/entry.tsx';
import { type TournamentPageState, useJoinKey, useTournament } from '../tournament/event.ts';
import { CorrectionForm, Entrants, OrganiserPanel } from '../tournament/organiser-panel.tsx';
import { Corrections, Standings, Winners } from '../tournament/standings.tsx';
import { describeFormat, describeProgress } from '../tournament/wording.ts';
import { useVisitor } from '../visitor.ts';

export function TournamentPage({ id }: { id: string }): JSX.Element {
  useVisitor();
  const invited = useJoinKey(id);
  const event = useTournament(id);
  if (!event) return <Notice title="Loading the tournament…" />;
  if (event instanceof Refusal)
    return (
      <Refused title={event.code === 'not_found' ? 'No such tournament' : 'Cannot load'} refusal={event}>
        Ask the organiser for its link again.
      </Refused>
    );
  return <Tournament key={id} event={event} invited={invited} />;
}

function Tournament({
  event,
  invited,
}: {
  event: TournamentPageState;
  invited: string | undefined;
}): JSX.Element {
  const { id, tournament, me, organising } = event;
  const { settings, phase, organiser } = tournament;
  const { api } = useVisitor();
  useTitle(settings.name);
  const involved = phase !== 'finished' && (organising || me >= 0);
  useEffect(() => {
    if (involved) currentTournament.set({ id, name: settings.name });
    else if (currentTournament.get()?.id === id) currentTournament.set(null);
  }, [id, involved]);
  const own = useLoaded(
    async () => (organising ? api.tournamentInvitation(id) : undefined),
    `${id} ${organising}`,
  );
  const joinKey = own && !(own instanceof Refusal) ? own.joinKey : invited;
  const [correcting, setCorrecting] = useState<{ round: number; board: number }>();
  const onCorrect =
    organising && !tournament.endedEarly
      ? (round: number, board: number) => setCorrecting({ round, board })
      : undefined;

  return (
    <div class={`tournament stack ${settings.format}`}>
      <div class="abreast">
        <section class="panel stack">
          <h1 dir="auto">{settings.name}</h1>
          <p class="detail">
            {describeFormat(tournament)} · run by <bdi>{organiser.name}</bdi>
          </p>
          <Progress tournament={tournament} />
          <Winners tournament={tournament} />
          <Entry event={event} joinKey={joinKey} />
          {phase === 'registration' && (
            <details>
              <summary>How to play</summary>
              <Lesson mode={settings.mode} inRoom />
            </details>
          )}
        </section>
        {organising && <OrganiserPanel event={event} joinKey={joinKey} />}
      </div>
      <Corrections tournament={tournament} />
      {tournament.rounds.length === 0 ? (
        <Field event={event} />
      ) : (
        <div class="abreast results">
          <Rounds tournament={tournament} me={me} onCorrect={onCorrect} />
          <section class="panel stack">
            <div class="heading">
              <h2>{phase === 'finished' ? 'Final standings' : 'Standings'}</h2>
              <a class="button quiet" href={to(`api/tournaments/${id}/standings.csv`)} download>
                Export CSV
              </a>
            </div>
            <Standings tournament={tournament} me={me} />
          </section>
        </div>
      )}
      {correcting && (
        <CorrectionForm event={event} {...correcting} onClose={() => setCorrecting(undefined)} />
      )}
    </div>
  );
}

function Progress({ tournament }: { tournament: PublicTournament }): JSX.Element {
  useTicking(500, tournament.nextRoundAt !== undefined);
  return <p class="progress">{describeProgress(tournament)}</p>;
}

function Field({ event }: { event: TournamentPageState }): JSX.Element {
  const count = (status: string): number =>
    event.tournament.entrants.filter((one) => one.status === status).length;
  const entered = count('in') + count('joined');
  return (
    <section class="panel stack">
      <div class="heading">
        <h2>Players</h2>
        <p class="detail">
          {entered > 0 ? `${count('in')} of ${entered} checked in` : 'Nobody has joined yet.'}
        </p>
      </div>
      <Entrants event={event} />
    </section>
  );
}
