import { useEffect, useReducer, useState } from 'preact/hooks';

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
