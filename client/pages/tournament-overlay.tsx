import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import { useTicking, useTitle, useTransparentPage } from '../hooks.ts';
import { Bracket, Pairings } from '../tournament/bracket.tsx';
import { usePublicTournament } from '../tournament/event.ts';
import { Standings, Winners } from '../tournament/standings.tsx';
import { describeProgress } from '../tournament/wording.ts';

/** The numbers of standings rows and bracket rounds that fit in 1280 × 720. */
const ROWS = 14;
const ROUNDS = 4;

/** A streaming overlay of the bracket or the top standings, with a transparent background and no controls. */
export function TournamentOverlayPage({ id }: { id: string }): JSX.Element {
  const tournament = usePublicTournament(id);
  useTicking(1000);
  useTitle('Tournament overlay');
  useTransparentPage();
  if (!tournament || tournament instanceof Refusal)
    return (
      <div class="overlay">
        {tournament?.code === 'not_found' && (
          <p class="panel">{tournament.message} Copy the address again from its page.</p>
        )}
      </div>
    );

  const { settings, plannedRounds, rounds } = tournament;
  return (
    <div class={`overlay tournament ${settings.format}`}>
      <header class="panel">
        <h1 dir="auto">{settings.name}</h1>
        <p class="progress">{describeProgress(tournament)}</p>
        <Winners tournament={tournament} />
      </header>
      <h2 class="visually-hidden">Results</h2>
      {rounds.length > 0 &&
        (settings.format === 'swiss' ? (
          <div class="panel">
            <Standings tournament={tournament} most={ROWS} />
          </div>
        ) : plannedRounds - rounds.length < ROUNDS ? (
          <Bracket tournament={tournament} from={plannedRounds - ROUNDS + 1} />
        ) : (
          <Pairings tournament={tournament} round={rounds.length} />
        ))}
    </div>
  );
}
