import { useEffect, useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { Refusal } from '../shared/game/refusal.ts';
import { isTemporary } from '../shared/protocol/api.ts';
import { explain } from './troubles.ts';

export const RETRY_MS = 2000;

export function useRedraw(): () => void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  return redraw;
}

/** Re-renders the component at this interval, for displays that change with time. */
export function useTicking(ms: number, active = true): void {
  const redraw = useRedraw();
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(redraw, ms);
    return () => clearInterval(timer);
  }, [ms, active]);
}

/** Whether the condition has been true without a break for `ms` milliseconds. */
export function useLasting(condition: boolean, ms: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = setTimeout(() => setLasted(condition), ms);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasted;
}

/** Returns the result of `load`, or undefined while it is loading. A temporary refusal is retried. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown): T | undefined {
  const [loaded, setLoaded] = useState<{ key: unknown; value: T }>();
  useEffect(
    () =>
      poll(load, (value) => {
        setLoaded({ key, value });
        return isTemporaryRefusal(value) ? RETRY_MS : undefined;
      }),
    [key],
  );
  return loaded && loaded.key === key ? loaded.value : undefined;
}

/** Calls `load` at this interval and returns the latest result. A temporary refusal does not replace a result. */
export function usePolled<T>(
  load: () => Promise<T | Refusal>,
  ms: number,
  key: unknown = '',
): T | Refusal | undefined {
  const [answer, setAnswer] = useState<T | Refusal>();
  useEffect(
    () =>
      poll(load, (next) => {
        setAnswer((last) => (isTemporaryRefusal(next) ? (last ?? next) : next));
        return ms;
      }),
    [key],
  );
  return answer;
}

function isTemporaryRefusal(answer: unknown): boolean {
  return answer instanceof Refusal && isTemporary(answer);
}

/**
 * Calls `load` repeatedly. `take` receives each result and returns the delay before the next call, or undefined to
 * stop. The returned function cancels the polling.
 */
function poll<T>(load: () => Promise<T>, take: (answer: T) => number | undefined): () => void {
  let timer: ReturnType<typeof setTimeout>;
  let current = true;
  const ask = async (): Promise<void> => {
    const answer = await load();
    const wait = current ? take(answer) : undefined;
    if (wait) timer = setTimeout(() => void ask(), wait);
  };
  void ask();
  return () => {
    current = false;
    clearTimeout(timer);
  };
}

/**
 * Sets the tab's title. Browsers show the first `title` element, so each caller inserts its own in front. The previous
 * title returns when the caller unmounts.
 */
export function useTitle(title: string): void {
  const element = useMemo(() => document.createElement('title'), []);
  useLayoutEffect(() => void (element.text = `${title} · Lanternfall`), [title]);
  useLayoutEffect(() => {
    document.querySelector('head > title')!.before(element);
    return () => element.remove();
  }, []);
}

/** Returns a message for the latest request's refusal, if any, and a function to pass each request to. */
export function useAttempt(): [problem: string, attempt: (request: Promise<Refusal | undefined>) => void] {
  const [problem, setProblem] = useState('');
  return [problem, (request) => void request.then((refusal) => setProblem(explain(refusal)))];
}

/** Re-renders the component on each of the source's `change` events. */
export function useChanges(source: EventTarget): void {
  const redraw = useRedraw();
  useEffect(() => {
    const update = (): void => redraw();
    update();
    source.addEventListener('change', update);
    return () => source.removeEventListener('change', update);
  }, [source]);
}

/** Hides the page's background and header, for an overlay. It sets a class because OBS 30 lacks `:has()`. */
export function useTransparentPage(): void {
  useLayoutEffect(() => {
    const { classList } = document.documentElement;
    classList.add('transparent');
    return () => classList.remove('transparent');
  }, []);
}
