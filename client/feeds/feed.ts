import type { View } from '../../shared/game/mode.ts';
import type { Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import type { Predictor } from '../../shared/protocol/predictor.ts';
import type { PlayerStatus } from '../../shared/protocol/state.ts';

/** The data that a game's screen draws. Playing, spectating and replays each supply a feed to the same screen. */
export interface Feed<V extends View = View, Settings = unknown> {
  /** Changes when the view jumps, as on a new match or a seek. The screen does not animate across such a change. */
  key: string;
  view: V;
  settings: Settings;
  players: Pick<PlayerStatus, 'name' | 'bot' | 'connected' | 'wins'>[];
  result: Result | undefined;
  /** The viewer's own seat. */
  seat: number | undefined;
  /** The seat that a spectator's screen is fixed on, as in an overlay. */
  focus?: number;
  /** Whether the viewer has a seat, and the match is open for moves. */
  playing: boolean;
  /** Predicts the viewer's own field, in a live tick-driven match. */
  predictor?: Predictor;
  /** The pause control, given to the host of a live match. `held` is true while the host has paused the match. */
  pause?: { held: boolean; set: (held: boolean) => void };
  speed: number;
  /** The current match time, in milliseconds. */
  now: () => number;
  /** Sends an input once the clock reaches `notBefore`. */
  input: (input: unknown, notBefore?: number) => Promise<Refusal | undefined>;
}
