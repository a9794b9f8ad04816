import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { levelOf, type Rules } from '../../shared/bricks/rules.ts';
import type { BricksView } from '../../shared/modes/bricks-common.ts';
import { to } from '../address.ts';
import { type BricksFeed, Field } from './bricks-field.tsx';
import { GameFrame } from './frame.tsx';
import { ClockBar, gameClock } from './hud.tsx';
import { PlayerCard } from './player-card.tsx';
import type { Screen, ScreenProps } from './screen.ts';

function Game({ feed, cover }: ScreenProps<BricksView, Rules>): JSX.Element {
  const { view, settings, pause } = feed;
  const [{ score, level, ballsLost }] = view.seats;
  const lives = settings.lives - ballsLost;
  const livesLeft = `${lives} of ${settings.lives} lives left`;
  usePauseShortcuts(pause);
  return (
    <GameFrame
      feed={feed}
      class="bricks"
      commentate={({ seats }, { say }) => ballsLost > seats[0].ballsLost && say(`Ball lost. ${livesLeft}.`)}
    >
      <PlayerCard feed={feed} seat={0} score={score} />
      <section class="panel solo-panel">
        <span class="lives" role="img" aria-label={livesLeft}>
          {Array.from({ length: settings.lives }, (_, life) => (
            <span class={life < lives ? 'lit' : ''} />
          ))}
        </span>
        {pause && <button onClick={() => pause.set(!pause.held)}>{pause.held ? 'Resume' : 'Pause'}</button>}
      </section>
      <ClockBar feed={feed} clock={gameClock(settings)}>
        Level {level + 1} · {levelOf(settings, level).name}
      </ClockBar>
      <Field feed={feed} seat={0}>
        {cover}
      </Field>
    </GameFrame>
  );
}

/** Pauses and resumes the game on the P key, and pauses it when the tab is hidden. */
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
  // This runs only when a game begins. Otherwise a hidden tab would pause the game each time a visible tab resumed it.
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
