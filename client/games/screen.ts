import type { ComponentChildren, JSX } from 'preact';
import type { View } from '../../shared/game/mode.ts';
import type { Feed } from '../feeds/feed.ts';

export interface ScreenProps<V extends View = View, Settings = unknown> {
  feed: Feed<V, Settings>;
  /** Drawn over the board: a countdown, a pause or the result. */
  cover?: ComponentChildren;
}

/** How one mode looks. */
export interface Screen<V extends View = View, Settings = unknown> {
  Game(props: ScreenProps<V, Settings>): JSX.Element;
  /** When the last move's animation ends, so that the result does not cover it. */
  settlesAt(view: V): number;
  /** Whether the game is waiting for this seat. */
  awaits?(view: V, seat: number): boolean;
  /** Buttons for where a player can go after the result, besides playing again. */
  Onward?(props: { feed: Feed<V, Settings> }): JSX.Element;
  /** What each of the mode's result reasons means. */
  endings: Record<string, string>;
}
