import type { ComponentChildren, JSX } from 'preact';
import type { View } from '../../shared/game/mode.ts';
import type { Feed } from '../feeds/feed.ts';

export interface ScreenProps<V extends View = View, Settings = unknown> {
  feed: Feed<V, Settings>;
  /** Drawn over the board: a countdown, a pause or the result. */
  cover?: ComponentChildren;
}

/** The user interface of one mode. */
export interface Screen<V extends View = View, Settings = unknown> {
  Game(props: ScreenProps<V, Settings>): JSX.Element;
  /** The match time at which the last move's animation ends. The result is not shown before then. */
  settlesAt(view: V): number;
  /** Whether the game is waiting for this seat. */
  awaits?(view: V, seat: number): boolean;
  /** Extra buttons for the result panel, such as "Next level". */
  Onward?(props: { feed: Feed<V, Settings> }): JSX.Element;
  /** The sentence to show for each of the mode's result reasons. */
  endings: Record<string, string>;
}
