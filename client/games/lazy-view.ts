import { useEffect, useState } from 'preact/hooks';

/**
 * Loads a Phaser view on demand, and returns undefined until it is ready. `load` resolves to a function that creates
 * the view, which is not called if the component has already unmounted.
 */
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
