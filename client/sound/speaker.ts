import { hasBeenActive } from '../activation.ts';
import { Saved } from '../saved.ts';
import type { PlaySound } from './sounds.ts';
import { Synth } from './synth.ts';

/** Plays a game screen's sounds. It is silent before the first user gesture, in a hidden tab, and when muted. */
export class Speaker extends EventTarget {
  private readonly savedMute = new Saved<boolean>('muted');
  private audio: { context: AudioContext; synth: Synth } | undefined;

  get muted(): boolean {
    return this.savedMute.get() === true;
  }

  /** Drops the sound if the audio context is not running, because it would play its backlog all at once later. */
  readonly play: PlaySound = (sound, rise) => {
    if (this.audio?.context.state === 'running' && !document.hidden) this.audio.synth.play(sound, rise);
  };

  /** Listens for user gestures, and for mute changes in other tabs, until the returned function is called. */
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
    // Some browsers start a context only during a user gesture. `resume` rejects if the context is closed meanwhile.
    if (this.audio.context.state !== 'running') this.audio.context.resume().catch(() => undefined);
  }

  private close(): void {
    void this.audio?.context.close();
    this.audio = undefined;
  }
}
