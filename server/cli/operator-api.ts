import type { Refusal } from '../../shared/game/refusal.ts';
import { Api } from '../../shared/protocol/api.ts';
import type { Ban, Closure, Reset } from '../moderation/moderator.ts';

/** The operator's commands, for a client whose token is the operator's. */
export class OperatorApi extends Api {
  ban(player: string, banned = true): Promise<Ban | Refusal> {
    return this.json('POST', 'operator/ban', { player, banned });
  }

  resetPassword(player: string): Promise<Reset | Refusal> {
    return this.json('POST', 'operator/reset-password', { player });
  }

  closeRoom(room: string): Promise<Closure | Refusal> {
    return this.json('POST', 'operator/close-room', { room });
  }

  endTournament(tournament: string): Promise<{ tournamentId: string } | Refusal> {
    return this.json('POST', 'operator/end-tournament', { tournament });
  }
}
