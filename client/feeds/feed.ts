import type { View } from '../../shared/game/mode.ts';
import type { Refusal } from '../../shared/game/refusal.ts';
import type { Result } from '../../shared/game/result.ts';
import type { Predictor } from '../../shared/protocol/predictor.ts';
import type { PlayerStatus } from '../../shared/protocol/state.ts';

/** What a game's screen draws. Playing, spectating and replays are different feeds into the same screen. */
export interface Feed<V extends View = View, Settings = unknown> {
  /** Changes whenever the view does not follow on from the last one, so that nothing is animated between them. */
  key: string;
  view: V;
  settings: Settings;
  players: Pick<PlayerStatus, 'name' | 'bot' | 'connected' | 'wins'>[];
  result: Result | undefined;
  /** The viewer's own seat. */
  seat: number | undefined;
  /** The seat that a spectator is held to, as in an overlay. */
  focus?: number;
  /** Whether the viewer has a seat, and the match is open for moves. */
  playing: boolean;
  /** The viewer's own field, in a live tick-driven match. */
  predictor?: Predictor;
  /** For the host of a live match. `held` says whether they have paused it. */
  pause?: { held: boolean; set: (held: boolean) => void };
  speed: number;
  /** The match's clock. */
  now: () => number;
  /** Sends an input once the clock reaches `notBefore`. */
  input: (input: unknown, notBefore?: number) => Promise<Refusal | undefined>;
}
