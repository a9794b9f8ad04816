import { type Note, notesOf, type Sound } from './sounds.ts';

const VOLUME = 0.5;
const MOST_VOICES = 32;
/** Effects have a lower limit, which reserves some voices for the sounds in `SIGNALS`. */
const MOST_EFFECT_VOICES = 22;
const SIGNALS: Sound[] = ['count', 'go', 'turn', 'win', 'lose', 'draw'];
/** The least time between two plays of one sound, in seconds. Simultaneous blasts therefore sound only once. */
const LEAST_GAP = 0.06;
const ATTACK = 0.006;
const SILENCE = 0.001;

/** Plays sounds through Web Audio. A sound that would exceed the voice limit is dropped. */
export class Synth {
  private readonly output: GainNode;
  private readonly noise: AudioBuffer;
  private readonly playedAt = new Map<Sound, number>();
  private voiceEnds: number[] = [];
  private readonly context: BaseAudioContext;

  constructor(context: BaseAudioContext) {
    this.context = context;
    this.output = new GainNode(context, { gain: VOLUME });
    const limiter = new DynamicsCompressorNode(context, { threshold: -9, knee: 6, ratio: 12 });
    this.output.connect(limiter).connect(context.destination);
    this.noise = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    const samples = this.noise.getChannelData(0);
    for (let index = 0; index < samples.length; index++) samples[index] = 2 * Math.random() - 1;
  }

  play(sound: Sound, rise = 0): void {
    const now = this.context.currentTime;
    const notes = notesOf(sound, rise);
    this.voiceEnds = this.voiceEnds.filter((end) => end > now);
    const room = (SIGNALS.includes(sound) ? MOST_VOICES : MOST_EFFECT_VOICES) - this.voiceEnds.length;
    if (notes.length > room || now < (this.playedAt.get(sound) ?? -Infinity) + LEAST_GAP) return;
    this.playedAt.set(sound, now);
    for (const note of notes) this.voice(note, now + (note.at ?? 0));
  }

  private voice({ wave, hz, toHz = hz, length, gain }: Note, start: number): void {
    const { context } = this;
    const end = start + length;
    const tuned =
      wave === 'noise'
        ? new BiquadFilterNode(context, { type: 'bandpass' })
        : new OscillatorNode(context, { type: wave });
    tuned.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(toHz, end);
    const source =
      tuned instanceof OscillatorNode ? tuned : new AudioBufferSourceNode(context, { buffer: this.noise });
    if (source !== tuned) source.connect(tuned);

    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain, start + ATTACK)
      .exponentialRampToValueAtTime(SILENCE, end);
    tuned.connect(envelope).connect(this.output);
    source.start(start);
    source.stop(end);
    this.voiceEnds.push(end);
  }
}
