import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Achievement } from '../../shared/game/mode.ts';
import { Refusal } from '../../shared/game/refusal.ts';
import { unpackTiles } from '../../shared/match3/notation.ts';
import { SPAWNS } from '../../shared/match3/rules.ts';
import { LEVELS } from '../../shared/modes/campaign-levels.ts';
import { useLoaded, useTitle } from '../hooks.ts';
import { Problem } from '../parts/fields.tsx';
import { Notice, Refused } from '../parts/notice.tsx';
import { Stars } from '../parts/stars.tsx';
import { useStartTable } from '../parts/start-table.ts';
import { TileIcon } from '../parts/tile-icon.tsx';
import { visitor } from '../visitor.ts';

const PER_STRING = 5;
const NEWCOMERS: Record<number, string> = {
  [SPAWNS.multiplier.fromLevel]: 'Yx',
  [SPAWNS.frozen.fromLevel]: 'B~2',
  [SPAWNS.wildcard.fromLevel]: '*',
  [SPAWNS.bomb.fromLevel]: 'R!8',
};

async function loadProgress(): Promise<Achievement[] | Refusal> {
  const player = await visitor.signIn();
  const progress = player instanceof Refusal ? player : await visitor.api.progress('campaign');
  return progress instanceof Refusal ? progress : progress.stages;
}

/** The level map: lanterns hung on strings, lit as their levels are won. */
export function CampaignPage(): JSX.Element {
  useTitle('Campaign');
  const stages = useLoaded(loadProgress, 'campaign');
  const { start, busy, problem } = useStartTable();
  const nextButton = useRef<HTMLButtonElement>(null);
  useEffect(() => nextButton.current?.focus(), [stages]);
  if (!stages) return <Notice title="Loading the map…" />;
  if (stages instanceof Refusal) return <Refused title="The map cannot be shown" refusal={stages} />;

  const stars = new Map(stages.map((won) => [won.stage, won.stars]));
  const next = Math.max(0, ...stars.keys()) + 1;
  const lantern = (level: number): JSX.Element => (
    <li>
      <button
        ref={level === next ? nextButton : null}
        class={`lantern ${level === next ? 'next' : level < next ? 'won' : ''}`}
        disabled={level > next || busy}
        aria-label={`Level ${level}${level > next ? ', locked' : ''}`}
        onClick={() => start({ mode: 'campaign', options: { level } })}
      >
        {level}
        {NEWCOMERS[level] && <TileIcon tile={unpackTiles(NEWCOMERS[level])[0]} />}
      </button>
      {stars.has(level) && <Stars count={stars.get(level)!} />}
    </li>
  );
  const levels = LEVELS.map((_, index) => index + 1);
  return (
    <section class="panel map stack">
      <h1>Campaign</h1>
      <p>
        {[...stars.values()].reduce((sum, count) => sum + count, 0)} of {3 * LEVELS.length} stars. Win a level
        to light the next.
      </p>
      <Problem text={problem} />
      {levels
        .filter((level) => level % PER_STRING === 1)
        .map((first) => (
          <ol>{levels.slice(first - 1, first - 1 + PER_STRING).map(lantern)}</ol>
        ))}
    </section>
  );
}
