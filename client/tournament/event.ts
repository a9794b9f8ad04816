import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import { openBoardOf, type PublicTournament } from '../../shared/tournaments/public-tournament.ts';
import type { Order } from '../../shared/tournaments/schemas.ts';
import { usePolled } from '../hooks.ts';
import { Saved } from '../saved.ts';
import { useGoToTable } from '../streamer.ts';
import { visitor } from '../visitor.ts';
import { expectCalls, isNewCall } from './calls.ts';

const REFRESH_MS = 2000;

/** A tournament's public state, the visitor's role in it, and a function that sends commands to it. */
export interface TournamentPageState {
  id: string;
  tournament: PublicTournament;
  /** The visitor's index in `entrants`, or −1. */
  me: number;
  organising: boolean;
  send: (order: Order) => Promise<Refusal | undefined>;
}

export function usePublicTournament(id: string, version = 0): PublicTournament | Refusal | undefined {
  return usePolled(() => visitor.api.tournament(id), REFRESH_MS, `${id} ${version}`);
}

export function useTournament(id: string): TournamentPageState | Refusal | undefined {
  const [version, setVersion] = useState(0);
  const tournament = usePublicTournament(id, version);
  if (!tournament || tournament instanceof Refusal) return tournament;

  async function send(order: Order): Promise<Refusal | undefined> {
    const player = await visitor.signIn();
    const answer = player instanceof Refusal ? player : await visitor.api.tournamentOrder(id, order);
    setVersion((last) => last + 1);
    return answer instanceof Refusal ? answer : undefined;
  }
  const playerId = visitor.player?.id;
  const me = tournament.entrants.findIndex((entrant) => entrant.id === playerId);
  return { id, tournament, me, organising: tournament.organiser.id === playerId, send };
}

/** Returns the invitation's secret key. It is saved and removed from the URL at once, so that no stream shows it. */
export function useJoinKey(id: string): string | undefined {
  const saved = useMemo(() => new Saved<string>(`invitation ${id}`), [id]);
  const offered = new URLSearchParams(location.search).get('join');
  useLayoutEffect(() => {
    if (!offered) return;
    saved.set(offered);
    history.replaceState(null, '', location.pathname);
  }, [offered]);
  return offered ?? saved.get();
}

/** Returns the visitor's seat link while they have a pairing to play, and redirects them to each new table. */
export function useSeat({ id, tournament, me }: TournamentPageState): string | undefined {
  const goToTable = useGoToTable();
  const board = openBoardOf(tournament, visitor.player?.id)?.watchLink;
  const [seat, setSeat] = useState<{ board: string; link: string | null }>();
  const entered = tournament.entrants[me]?.status === 'in' && tournament.phase !== 'finished';
  useEffect(() => void (entered && expectCalls(id)), [id, entered]);
  useEffect(() => {
    // Retry on each poll until there is a link. In a cluster, the responding process may not know of the round yet.
    if (!board || (seat?.board === board && seat.link)) return;
    let current = true;
    void visitor.api.tournamentSeat(id).then((answer) => {
      if (!current || answer instanceof Refusal) return;
      setSeat({ board, link: answer.seatLink });
      if (isNewCall(id, answer.seatLink)) goToTable(answer.seatLink!);
    });
    return () => void (current = false);
  }, [tournament]);
  return (seat?.board === board && seat?.link) || undefined;
}
