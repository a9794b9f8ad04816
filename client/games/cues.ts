import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Sound } from '../sound/sounds.ts';
import { Speaker } from '../sound/speaker.ts';

/** How many lines the live region keeps. A screen reader has spoken older lines by the time they are removed. */
const KEPT_LINES = 8;
/** Announcements are delayed by this long, to keep their work out of the frame that starts a move's animation. */
export const COMMENT_DELAY_MS = 40;

/** The audible output of a game's screen: sounds, and announcements for screen readers. */
export class Cues {
  readonly speaker = new Speaker();
  readonly play = this.speaker.play;
  readonly liveRegion: { current: HTMLDivElement | null } = { current: null };
  /** Whether the viewer saw this game in progress and its result has not been announced yet. */
  inPlay = false;

  /** Announces text to screen readers. Each line is a new element, so that repeated text is spoken again. */
  readonly say = (text: string): void => {
    const region = this.liveRegion.current;
    if (!region || text === '') return;
    region.appendChild(document.createElement('p')).textContent = text;
    if (region.childElementCount > KEPT_LINES) region.firstElementChild!.remove();
  };

  conclude(sound: Sound, text: string): void {
    if (!this.inPlay) return;
    this.inPlay = false;
    this.play(sound);
    this.say(text);
  }
}

/** The default value, used outside a `GameFrame`, plays and announces nothing. */
export const CuesContext = createContext(new Cues());

export function useCues(): Cues {
  return useContext(CuesContext);
}
