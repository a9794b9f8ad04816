import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import type { TournamentSettings } from '../../shared/tournaments/schemas.ts';
import { to } from '../address.ts';
import { listingOf } from '../catalogue.ts';
import { useAttempt, useTitle } from '../hooks.ts';
import { Choices, type Chosen } from '../parts/choices.tsx';
import { Check, Problem, Select } from '../parts/fields.tsx';
import { DELAYS, SERIES, VERSUS } from '../parts/lineup.ts';
import { visitor } from '../visitor.ts';

const BY_ORGANISER = 3600;
const BREAKS = [
  [10, 'After 10 s'],
  [30, 'After 30 s'],
  [120, 'After 2 min'],
  [300, 'After 5 min'],
  [BY_ORGANISER, 'When I say'],
] as const;
const NO_SHOWS = [
  [30, '30 seconds'],
  [60, '1 minute'],
  [120, '2 minutes'],
  [300, '5 minutes'],
  [600, '10 minutes'],
] as const;
const ROUNDS = Array.from({ length: 16 }, (_, count) => [count, count ? `${count}` : 'Automatic'] as const);
const SIZES = [4, 8, 16, 32, 64, 128, 256].map((count) => [count, `${count}`] as const);
const FORMATS = [
  ['swiss', 'Swiss'],
  ['knockout', 'Knockout'],
] as const;
const SEEDINGS = [
  ['random', 'At random'],
  ['rating', 'By rating'],
] as const;
const ABOUT = {
  swiss: 'Everyone plays every round, against someone with a similar score.',
  knockout: 'Winners go on and losers drop out, down to a final.',
};

export function NewTournamentPage(): JSX.Element {
  useTitle('Host a tournament');
  const { route } = useLocation();
  const [problem, attempt] = useAttempt();
  const [busy, setBusy] = useState(false);
  const [settings, setSettings] = useState<TournamentSettings>({
    name: '',
    format: 'swiss',
    mode: VERSUS[0].id,
    options: {},
    bestOf: 1,
    seeding: 'random',
    maxPlayers: 256,
    noShowSeconds: 120,
    breakSeconds: 30,
    delaySeconds: 0,
    listed: false,
  });
  const { name, format, mode, options, bestOf, seeding, rounds, breakSeconds } = settings;
  const set = (change: Partial<TournamentSettings>): void => setSettings((last) => ({ ...last, ...change }));
  const listing = listingOf(mode);

  async function create(): Promise<Refusal | undefined> {
    setBusy(true);
    const player = await visitor.signIn();
    const created = player instanceof Refusal ? player : await visitor.api.createTournament(settings);
    setBusy(false);
    return created instanceof Refusal ? created : void route(to(`tournament/${created.id}`));
  }

  return (
    <form class="panel notice stack" onSubmit={(event) => (event.preventDefault(), attempt(create()))}>
      <h1>Host a tournament</h1>
      <label>
        Tournament name
        <input value={name} onInput={(event) => set({ name: event.currentTarget.value })} required />
      </label>
      <div class="choices">
        <Select
          label="Format"
          value={format}
          values={FORMATS}
          onChange={(format) => set({ format, rounds: undefined })}
        />
        <Select
          label="Game"
          value={mode}
          values={VERSUS.map(({ id, title }) => [id, title])}
          onChange={(mode) => set({ mode, options: {} })}
        />
      </div>
      <p class="detail">{ABOUT[format]}</p>
      <div class="choices">
        <Choices
          listing={{ ...listing, choices: listing.choices.filter((choice) => choice.name !== 'seats') }}
          chosen={options as Chosen}
          onChange={(options) => set({ options })}
        />
        <Select
          label="Series"
          value={bestOf}
          values={SERIES.slice(1)}
          onChange={(bestOf) => set({ bestOf: bestOf || 1 })}
        />
        {format === 'swiss' && (
          <Select
            label="Rounds"
            value={rounds ?? 0}
            values={ROUNDS}
            onChange={(count) => set({ rounds: count || undefined })}
          />
        )}
        <Select label="Seeding" value={seeding} values={SEEDINGS} onChange={(seeding) => set({ seeding })} />
        <Select
          label="Most players"
          value={settings.maxPlayers}
          values={SIZES}
          onChange={(maxPlayers) => set({ maxPlayers })}
        />
        <Select<number>
          label="Next round"
          value={breakSeconds ?? BY_ORGANISER}
          values={BREAKS}
          onChange={(seconds) => set({ breakSeconds: seconds === BY_ORGANISER ? null : seconds })}
        />
        <Select<number>
          label="Time to arrive"
          value={settings.noShowSeconds}
          values={NO_SHOWS}
          onChange={(noShowSeconds) => set({ noShowSeconds })}
        />
        <Select<number>
          label="Spectator delay"
          value={settings.delaySeconds}
          values={DELAYS}
          onChange={(delaySeconds) => set({ delaySeconds })}
        />
        <Check
          label="List its games on the home page"
          on={settings.listed}
          onChange={(listed) => set({ listed })}
        />
      </div>
      <Problem text={problem} />
      <button class="primary" disabled={busy}>
        Create the tournament
      </button>
    </form>
  );
}
