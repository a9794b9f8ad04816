import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Skill, SKILLS } from '../../shared/game/mode.ts';
import { to } from '../address.ts';
import type { Listing } from '../catalogue.ts';
import { QuickPlay } from '../players/quick-play.tsx';
import { Choices, type Chosen } from './choices.tsx';
import { Emblem } from './emblem.tsx';
import { Check, Problem, Select } from './fields.tsx';
import { Lesson } from './lesson.tsx';
import { useStartTable } from './start-table.ts';

export function ModeCard({ listing }: { listing: Listing }): JSX.Element {
  return (
    <section class={`panel mode stack ${listing.page ? 'solo' : ''}`} aria-label={listing.title}>
      <Emblem mode={listing.id} />
      <h2>{listing.title}</h2>
      <p>{listing.blurb}</p>
      {listing.page ? (
        <a class="button primary" href={to(listing.page.path)}>
          {listing.page.label}
        </a>
      ) : (
        <Opponents listing={listing} />
      )}
      <details>
        <summary>How to play</summary>
        <Lesson mode={listing.id} />
      </details>
    </section>
  );
}

function Opponents({ listing }: { listing: Listing }): JSX.Element {
  const [chosen, setChosen] = useState<Chosen>({});
  const [skill, setSkill] = useState<Skill>('medium');
  const [listed, setListed] = useState(false);
  const { start, busy, problem } = useStartTable();
  const { seats = 2, ...options } = chosen;
  const request = { mode: listing.id, options, seats, listed };

  return (
    <>
      <div class="actions">
        <button
          class="primary"
          disabled={busy}
          onClick={() => start({ ...request, bots: Array<Skill>(seats - 1).fill(skill) })}
        >
          {seats > 2 ? 'Play bots' : 'Play a bot'}
        </button>
        <button disabled={busy} onClick={() => start(request)}>
          {seats > 2 ? 'Invite friends' : 'Invite a friend'}
        </button>
      </div>
      <QuickPlay mode={listing.id} />
      <Problem text={problem} />
      <details>
        <summary>Options</summary>
        <div class="choices">
          <Select label="Bot" value={skill} values={SKILLS.map((name) => [name, name])} onChange={setSkill} />
          <Choices listing={listing} chosen={chosen} onChange={setChosen} />
          <Check label="List it here for anyone to watch" on={listed} onChange={setListed} />
        </div>
      </details>
    </>
  );
}
