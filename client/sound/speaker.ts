import { hasBeenActive } from '../activation.ts';
import { Saved } from '../saved.ts';
import type { PlaySound } from './sounds.ts';
import { Synth } from './synth.ts';

/** A game screen's sound. It is silent until the visitor has touched the page, in a hidden tab, and when muted. */
export class Speaker extends EventTarget {
  private readonly savedMute = new Saved<boolean>('muted');
  private audio: { context: AudioContext; synth: Synth } | undefined;

  get muted(): boolean {
    return this.savedMute.get() === true;
  }

  /** A context that is not running would keep its notes, and play them all at once later. */
  readonly play: PlaySound = (sound, rise) => {
    if (this.audio?.context.state === 'running' && !document.hidden) this.audio.synth.play(sound, rise);
  };

  /** Follows gestures, and the mute button of other tabs, until the returned function is called. */
  switchOn(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of ['pointerup', 'keydown']) addEventListener(type, () => this.update(), { signal });
    addEventListener('storage', () => this.followMute(), { signal });
    this.update();
    return () => {
      listening.abort();
      this.close();
    };
  }

  setMuted(muted: boolean): void {
    this.savedMute.set(muted);
    this.followMute();
  }

  private followMute(): void {
    this.update();
    this.dispatchEvent(new Event('change'));
  }

  private update(): void {
    if (this.muted) return this.close();
    if (!hasBeenActive()) return;
    if (!this.audio) {
      const context = new AudioContext();
      this.audio = { context, synth: new Synth(context) };
    }
    // Some browsers start a context only inside a gesture. One that is closed meanwhile rejects.
    if (this.audio.context.state !== 'running') this.audio.context.resume().catch(() => undefined);
  }

  private close(): void {
    void this.audio?.context.close();
    this.audio = undefined;
  }
}
