import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { levelOf, type Rules } from '../../shared/bricks/rules.ts';
import type { BricksView } from '../../shared/modes/bricks-common.ts';
import { to } from '../address.ts';
import { type BricksFeed, Field } from './bricks-field.tsx';
import { ClockBar, PlayerCard, Score } from './hud.tsx';
import type { Screen, ScreenProps } from './screen.ts';

function Game({ feed, cover }: ScreenProps<BricksView, Rules>): JSX.Element {
  const { view, settings, pause } = feed;
  const [{ score, level, ballsLost }] = view.seats;
  const lives = settings.lives - ballsLost;
  const totalMs = settings.seconds * 1000;
  usePauseShortcuts(pause);
  return (
    <div class="game bricks">
      <PlayerCard feed={feed} seat={0}>
        <Score value={score} />
      </PlayerCard>
      <section class="panel solo-panel">
        <span class="lives" role="img" aria-label={`${lives} of ${settings.lives} lives left`}>
          {Array.from({ length: settings.lives }, (_, life) => (
            <span class={life < lives ? 'lit' : ''} />
          ))}
        </span>
        {pause && <button onClick={() => pause.set(!pause.held)}>{pause.held ? 'Resume' : 'Pause'}</button>}
      </section>
      <ClockBar feed={feed} endsAt={totalMs} totalMs={totalMs}>
        Level {level + 1} · {levelOf(settings, level).name}
      </ClockBar>
      <Field feed={feed} seat={0}>
        {cover}
      </Field>
    </div>
  );
}

/** P pauses and resumes, and a hidden tab pauses. */
function usePauseShortcuts(pause: BricksFeed['pause']): void {
  useLayoutEffect(() => {
    if (!pause) return;
    const listening = new AbortController();
    const { signal } = listening;
    const pauseIfHidden = (): void => void (document.hidden && !pause.held && pause.set(true));
    const press = ({ code, repeat, ctrlKey, metaKey, target }: KeyboardEvent): void => {
      if (code === 'KeyP' && !repeat && !ctrlKey && !metaKey && !(target instanceof HTMLInputElement))
        pause.set(!pause.held);
    };
    document.addEventListener('visibilitychange', pauseIfHidden, { signal });
    document.addEventListener('keydown', press, { signal });
    return () => listening.abort();
  }, [pause?.held]);
  // Only as a game begins, or a hidden tab would undo every resume in a visible one.
  useLayoutEffect(() => void (document.hidden && pause?.set(true)), [!pause]);
}

export const bricksSoloScreen: Screen<BricksView, Rules> = {
  Game,
  Onward: () => (
    <a class="button" href={to('bricks')}>
      High scores
    </a>
  ),
  settlesAt: () => 0,
  endings: { no_lives: 'The last ball is lost.', time: 'The hour is up.' },
};
