import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { Mode } from '../game/mode.ts';
import { Refusal } from '../game/refusal.ts';
import { findMode } from '../modes/registry.ts';
import { FairnessCheck, type SeedCommitment, type Verdict, verdictOn } from '../replay/fairness-check.ts';
import { parseReplay } from '../replay/format.ts';
import { isTemporary } from './api.ts';
import { Connection, type Platform } from './connection.ts';
import type { HostAction } from './hosting.ts';
import { Predictor } from './predictor.ts';
import { isLive, resultOf, tableSettingsOf, type TableState } from './state.ts';

const RETRY_MS = 1000;

/** Storage for seed commitments, so that they survive a page reload. */
export interface CommitmentStore {
  get(key: string): SeedCommitment | undefined;
  set(key: string, seedCommitment: SeedCommitment): void;
  delete(key: string): void;
}

export interface TableClientOptions {
  commitments: CommitmentStore;
  onChange: () => void;
  /** `ms` is the time from sending an input to its reply. The reply to a move follows its commit and state patch. */
  onReply?: (refusal: Refusal | undefined, ms: number) => void;
  /** Lets several clients share one `FairnessCheck`, so that what each was shown is checked together. */
  fairnessCheckFor?: (state: TableState, create: () => FairnessCheck) => FairnessCheck;
}

/**
 * The client for a player or spectator at a table. It sends the player's contribution to each match's seed, and runs
 * the fairness check when a match ends.
 */
export class TableClient {
  readonly connection: Connection;
  /** The outcome of the fairness check on the latest match, once that match has finished and been checked. */
  verdict: Verdict | undefined;
  /** Predicts the player's own field during a tick-driven match. The UI or bot must call its `advance` regularly. */
  predictor: Predictor | undefined;
  /** Set if the last `ready` request was rate limited. The client keeps retrying. */
  readyRefusal: Refusal | undefined;
  private predicting = '';
  private watched: { matchId: string; fairnessCheck: FairnessCheck; checking: boolean } | undefined;
  private askingToPlay = false;
  /** The game that the player has asked for, so that the request can be repeated if a rebuilt room has lost it. */
  private wanted = '';
  /** The game for which the server accepted this client's contribution, until that game starts or it may be lost. */
  private accepted: { game: number; reconnects: number } | undefined;
  private readonly platform: Platform;
  private readonly options: TableClientOptions;

  constructor(platform: Platform, link: string, options: TableClientOptions) {
    this.platform = platform;
    this.options = options;
    this.connection = new Connection(platform, link, () => {
      this.observe();
      this.predict();
      options.onChange();
    });
  }

  /** The player's seat, or undefined for a spectator. */
  get seat(): number | undefined {
    const { admission, state } = this.connection;
    const seat = admission?.invitation ? state!.players.findIndex(({ id }) => id === admission.playerId) : -1;
    return seat < 0 ? undefined : seat;
  }

  get isHost(): boolean {
    const { admission, state } = this.connection;
    return !!admission?.invitation && tableSettingsOf(state!).host?.id === admission.playerId;
  }

  /** Whether this player is the only person in the game, and so is allowed to pause it. */
  get isSolo(): boolean {
    const { state } = this.connection;
    return this.seat !== undefined && state!.solo;
  }

  /** Milliseconds until play starts or resumes on this screen, or 0. */
  get countdown(): number {
    return Math.max(this.connection.clock.countdown, Math.floor(this.predictor?.aheadMs ?? 0));
  }

  host(order: HostAction): Promise<Refusal | undefined> {
    return this.connection.request('host', order);
  }

  say(text: string): Promise<Refusal | undefined> {
    return this.connection.request('chat', text);
  }

  /** Gives up the seat. A player who only closes the connection keeps their seat. */
  leave(): Promise<Refusal | undefined> {
    return this.connection.request('leave');
  }

  async input(input: unknown): Promise<Refusal | undefined> {
    const sentAt = this.platform.now();
    const refusal = await this.connection.request('input', input);
    this.options.onReply?.(refusal, this.platform.now() - sentAt);
    return refusal;
  }

  resign(): Promise<Refusal | undefined> {
    return this.connection.request('resign');
  }

  /**
   * Asks to play the next game. The server's commitment is saved on the first request and reused on retries, so the
   * fairness check fails if the server changes it later.
   */
  async ready(): Promise<void> {
    const { state, reconnects } = this.connection;
    if (!state || this.askingToPlay) return;
    this.wanted = describeNext(state);
    const key = this.commitmentKey(state.game + 1);
    const seedCommitment = this.options.commitments.get(key) ?? {
      commitment: state.nextCommitment,
      contribution: bytesToHex(randomBytes(32)),
    };
    this.options.commitments.set(key, seedCommitment);

    this.askingToPlay = true;
    const refusal = await this.connection.request('ready', {
      game: state.game + 1,
      contribution: seedCommitment.contribution,
    });
    this.askingToPlay = false;
    this.readyRefusal = refusal?.code === 'rate_limited' ? refusal : undefined;
    if (refusal?.code === 'already_ready') this.options.commitments.delete(key);
    else if (refusal) this.platform.after(RETRY_MS, () => this.observe());
    else this.accepted = { game: state.game + 1, reconnects };
    // The reply arrives after the state patch, so the game may have begun already.
    this.followContribution();
    this.options.onChange();
  }

  /** Marks the seed commitment as `held` if its game starts while the player has stayed connected and ready. */
  private followContribution(): void {
    const { accepted, seat } = this;
    const { state, reconnects } = this.connection;
    if (!accepted || !state) return;
    const unbroken = reconnects === accepted.reconnects && seat !== undefined;
    if (unbroken && state.game < accepted.game && state.players[seat].ready) return;
    this.accepted = undefined;
    const key = this.commitmentKey(accepted.game);
    const seedCommitment = this.options.commitments.get(key);
    if (seedCommitment && unbroken && state.game === accepted.game)
      this.options.commitments.set(key, { ...seedCommitment, held: true });
  }

  private observe(): void {
    const { state, status } = this.connection;
    if (!state || status !== 'online') return;
    this.followContribution();
    if (state.matchId !== '') this.watchMatch(state);
    if (this.seat === undefined || isLive(state) || state.players[this.seat].ready) return;
    // A tournament player is ready for every game automatically. At an unhosted table, a player is ready for the first.
    const { hosted, fixture } = tableSettingsOf(state);
    const automatic = fixture ? fixture.state !== 'over' : state.matchId === '' && !hosted;
    if (automatic || this.wanted === describeNext(state)) void this.ready();
  }

  /** Updates the predictor. Each match and each reconnection gets a new one, because sent intents may be lost. */
  private predict(): void {
    const { state, status, clock, reconnects } = this.connection;
    const live = status === 'online' && this.seat !== undefined && isLive(state!);
    const ticks = live && (findMode(state!.mode) as Mode).ticks;
    if (!ticks || !state?.view) return (this.predictor = undefined);
    const seat = state.view.seats[this.seat];
    const key = `${state.matchId}/${reconnects}`;
    if (this.predictor && key === this.predicting) return this.predictor.confirm(seat);
    this.predicting = key;
    const uplink = {
      clock,
      now: this.platform.now,
      ask: (message: unknown) => this.input(message),
      tell: (message: unknown) => this.connection.tell('input', message),
      isAwaited: () => this.connection.state!.paused === 'players',
    };
    this.predictor = new Predictor(ticks, JSON.parse(state.settings), seat, uplink);
  }

  /** Records the shown state for the fairness check, and starts the check once the match has a result. */
  private watchMatch(state: TableState): void {
    if (this.watched?.matchId !== state.matchId) {
      const create = (): FairnessCheck => new FairnessCheck(findMode(state.mode) as Mode, state.settings);
      const fairnessCheck = this.options.fairnessCheckFor?.(state, create) ?? create();
      this.watched = { matchId: state.matchId, fairnessCheck, checking: false };
      this.verdict = undefined;
    }
    const result = resultOf(state);
    const viewer =
      this.seat === undefined ? undefined : { seat: this.seat, connection: this.connection.reconnects };
    if (state.view) this.watched.fairnessCheck.see(state.seq, state.view, result, viewer);
    if (result && !this.watched.checking) {
      this.watched.checking = true;
      void this.check(state, this.watched.fairnessCheck);
    }
  }

  private async check(state: TableState, fairnessCheck: FairnessCheck): Promise<void> {
    const text = await this.platform.api.replayText(state.matchId);
    if (this.connection.status === 'closed' || this.watched?.matchId !== state.matchId) return;
    if (text instanceof Refusal && (isTemporary(text) || text.code === 'not_finished')) {
      this.platform.after(RETRY_MS, () => void this.check(state, fairnessCheck));
      return;
    }
    const replay = text instanceof Refusal ? text : parseReplay(text);
    const key = this.commitmentKey(state.game);
    const seedCommitment = this.seat === undefined ? undefined : this.options.commitments.get(key);
    this.verdict =
      replay instanceof Refusal
        ? replay
        : (fairnessCheck.check(replay, new Map(seedCommitment && [[this.seat!, seedCommitment]])) ??
          verdictOn(replay, seedCommitment));
    if (seedCommitment && this.verdict instanceof Refusal)
      this.options.commitments.set(key, { ...seedCommitment, failure: this.verdict });
    this.options.onChange();
  }

  private commitmentKey(game: number): string {
    return `${this.connection.link}/${game}`;
  }
}

function describeNext({ game, mode, settings }: TableState): string {
  return `${game + 1} ${mode} ${settings}`;
}
