import type { Refusal } from '../game/refusal.ts';
import { Api } from './api.ts';
import type { Identity } from './messages.ts';
import type {
  AccountCredentials,
  HistoryPage,
  Leader,
  Profile,
  QueueAdmission,
  RatingChange,
} from './players.ts';

/** Extends `Api` with the requests for accounts, matchmaking and ratings. */
export class PlayersApi extends Api {
  register(name: string, password: string): Promise<AccountCredentials | Refusal> {
    return this.json('POST', 'me/account', { name, password });
  }

  signIn(name: string, password: string, deviceKey?: string): Promise<AccountCredentials | Refusal> {
    return this.json('POST', 'sessions', { name, password, deviceKey });
  }

  renameAccount(name: string, password: string): Promise<Identity | Refusal> {
    return this.json('PATCH', 'me/account', { name, password });
  }

  changePassword(password: string, newPassword: string): Promise<AccountCredentials | Refusal> {
    return this.json('PUT', 'me/password', { password, newPassword });
  }

  becomeBot(password: string): Promise<AccountCredentials | Refusal> {
    return this.json('POST', 'me/bot', { password });
  }

  signOutEverywhere(): Promise<object | Refusal> {
    return this.json('DELETE', 'me/sessions');
  }

  deleteAccount(password: string): Promise<object | Refusal> {
    return this.json('DELETE', 'me/account', { password });
  }

  joinQueue(mode: string): Promise<QueueAdmission | Refusal> {
    return this.json('POST', `queues/${encodeURIComponent(mode)}/join`, {});
  }

  leaderboard(mode: string): Promise<{ leaders: Leader[] } | Refusal> {
    return this.json('GET', `leaderboards/${encodeURIComponent(mode)}`);
  }

  profile(id: string): Promise<Profile | Refusal> {
    return this.json('GET', `players/${encodeURIComponent(id)}`);
  }

  history(id: string, before?: string): Promise<HistoryPage | Refusal> {
    return this.json('GET', `players/${encodeURIComponent(id)}/matches${before ? `?before=${before}` : ''}`);
  }

  ratingChanges(matchId: string): Promise<{ changes: RatingChange[] } | Refusal> {
    return this.json('GET', `matches/${encodeURIComponent(matchId)}/ratings`);
  }
}
