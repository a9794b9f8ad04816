import type { ComponentChildren, JSX } from 'preact';
import { LocationProvider, useLocation } from 'preact-iso';
import { useMemo } from 'preact/hooks';
import { to } from '../address.ts';

/** Gives the router and `useLocation` a `path` that is the same under any sub-path. */
export function AppLocation({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <LocationProvider>
      <WithoutPrefix>{children}</WithoutPrefix>
    </LocationProvider>
  );
}

function WithoutPrefix({ children }: { children: ComponentChildren }): JSX.Element {
  const whole = useLocation();
  const inApp = useMemo(() => ({ ...whole, path: `/${whole.path.slice(to('').length)}` }), [whole]);
  return <LocationProvider.ctx.Provider value={inApp}>{children}</LocationProvider.ctx.Provider>;
}
