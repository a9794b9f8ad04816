import type { JSX } from 'preact';
import { to } from '../address.ts';

interface Tab {
  title: string;
  path: string;
  current: boolean;
}

/** Links between the parts of one page. Each part has an address, so the back button and a refresh work. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ title, path, current }) => (
        <a key={path} href={to(path)} aria-current={current && 'page'}>
          {title}
        </a>
      ))}
    </nav>
  );
}
