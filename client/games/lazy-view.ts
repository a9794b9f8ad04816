import { useEffect, useState } from 'preact/hooks';

/** A Phaser view, once its code has loaded. `load` resolves to what makes it, which a page that has gone never calls. */
export function useLazyView<V extends { destroy(): void }>(
  load: () => Promise<() => V>,
  inputs: unknown[],
): V | undefined {
  const [view, setView] = useState<V>();
  useEffect(() => {
    let current = true;
    let made: V | undefined;
    void load().then((make) => current && setView((made = make())));
    return () => {
      current = false;
      made?.destroy();
    };
  }, inputs);
  return view;
}
