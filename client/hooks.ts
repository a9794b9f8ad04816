import { useEffect, useReducer, useState } from 'preact/hooks';
import { Refusal } from '../shared/game/refusal.ts';
import { isTemporary } from '../shared/protocol/api.ts';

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

/** What `load` resolved to, or undefined while it is under way. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown): T | undefined {
  const [loaded, setLoaded] = useState<{ key: unknown; value: T }>();
  useEffect(() => {
    let current = true;
    void load().then((value) => current && setLoaded({ key, value }));
    return () => void (current = false);
  }, [key]);
  return loaded && loaded.key === key ? loaded.value : undefined;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Lanternfall`;
    return () => void (document.title = 'Lanternfall');
  }, [title]);
}

/** The latest answer, asked for again at this interval. A refusal does not replace an earlier answer. */
export function usePolled<T>(
  load: () => Promise<T | Refusal>,
  ms: number,
  key: unknown = '',
): T | Refusal | undefined {
  const [answer, setAnswer] = useState<T | Refusal>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let current = true;
    const poll = async (): Promise<void> => {
      const next = await load();
      if (!current) return;
      setAnswer((last) => (next instanceof Refusal && isTemporary(next) ? (last ?? next) : next));
      timer = setTimeout(() => void poll(), ms);
    };
    void poll();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key]);
  return answer;
}

/** Runs requests, and keeps the latest one's refusal to show. */
export function useAttempt(): [problem: string, attempt: (request: Promise<Refusal | undefined>) => void] {
  const [problem, setProblem] = useState('');
  return [problem, (request) => void request.then((refusal) => setProblem(refusal?.message ?? ''))];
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
