import { useEffect, useLayoutEffect, useMemo, useReducer, useState } from 'preact/hooks';
import { Refusal } from '../shared/game/refusal.ts';
import { isTemporary } from '../shared/protocol/api.ts';
import { explain } from './troubles.ts';

export const RETRY_MS = 2000;

export function useRedraw(): () => void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  return redraw;
}

/** Draws the component again at this interval, for whatever shows the passing of time. */
export function useTicking(ms: number, active = true): void {
  const redraw = useRedraw();
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(redraw, ms);
    return () => clearInterval(timer);
  }, [ms, active]);
}

/** Whether the condition has held for this long. */
export function useLasting(condition: boolean, ms: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = setTimeout(() => setLasted(condition), ms);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasted;
}

/** What `load` resolved to, or undefined while it is under way. After a temporary refusal it asks again. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown): T | undefined {
  const [loaded, setLoaded] = useState<{ key: unknown; value: T }>();
  useEffect(
    () =>
      keepAsking(load, (value) => {
        setLoaded({ key, value });
        return isPassing(value) ? RETRY_MS : undefined;
      }),
    [key],
  );
  return loaded && loaded.key === key ? loaded.value : undefined;
}

/** The latest answer, asked for again at this interval. A refusal does not replace an earlier answer. */
export function usePolled<T>(
  load: () => Promise<T | Refusal>,
  ms: number,
  key: unknown = '',
): T | Refusal | undefined {
  const [answer, setAnswer] = useState<T | Refusal>();
  useEffect(
    () =>
      keepAsking(load, (next) => {
        setAnswer((last) => (isPassing(next) ? (last ?? next) : next));
        return ms;
      }),
    [key],
  );
  return answer;
}

function isPassing(answer: unknown): boolean {
  return answer instanceof Refusal && isTemporary(answer);
}

/** `take` gets each answer, and gives the time until the next, if one is wanted. Returns a way to stop. */
function keepAsking<T>(load: () => Promise<T>, take: (answer: T) => number | undefined): () => void {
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

/** A tab shows its first `title` element. So the newest caller has the say, and the one before gets it back. */
export function useTitle(title: string): void {
  const element = useMemo(() => document.createElement('title'), []);
  useLayoutEffect(() => void (element.text = `${title} · Lanternfall`), [title]);
  useLayoutEffect(() => {
    document.querySelector('head > title')!.before(element);
    return () => element.remove();
  }, []);
}

/** Runs requests, and keeps the latest one's refusal to show. */
export function useAttempt(): [problem: string, attempt: (request: Promise<Refusal | undefined>) => void] {
  const [problem, setProblem] = useState('');
  return [problem, (request) => void request.then((refusal) => setProblem(explain(refusal)))];
}

/** Draws the component again at each of the source's `change` events. */
export function useChanges(source: EventTarget): void {
  const redraw = useRedraw();
  useEffect(() => {
    const update = (): void => redraw();
    update();
    source.addEventListener('change', update);
    return () => source.removeEventListener('change', update);
  }, [source]);
}

/** Takes the background and the header off the page, for an overlay. OBS 30 has no `:has()` to do it with. */
export function useTransparentPage(): void {
  useLayoutEffect(() => {
    const { classList } = document.documentElement;
    classList.add('transparent');
    return () => classList.remove('transparent');
  }, []);
}
