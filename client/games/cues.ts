import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Sound } from '../sound/sounds.ts';
import { Speaker } from '../sound/speaker.ts';

/** Older lines have been spoken by the time that they go. */
const KEPT_LINES = 8;
/** Words about a move can wait, and the frame that starts its animation has enough to do. */
export const COMMENT_DELAY_MS = 40;

/** What a game's screen tells the ear: its sounds, and words for a screen reader. */
export class Cues {
  readonly speaker = new Speaker();
  readonly play = this.speaker.play;
  readonly liveRegion: { current: HTMLDivElement | null } = { current: null };
  /** Whether the game on screen was seen in play, and its end has not been marked yet. */
  inPlay = false;

  /** Each line is a new element, so that the same words twice are spoken twice. */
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

/** Outside a game's frame, cues go nowhere. */
export const CuesContext = createContext(new Cues());

export function useCues(): Cues {
  return useContext(CuesContext);
}
