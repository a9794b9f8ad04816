import type { JSX } from 'preact';
import { to } from '../address.ts';
import { BricksGuide } from '../guide/bricks.tsx';
import { ClashGuide } from '../guide/clash.tsx';
import { TilesGuide } from '../guide/tiles.tsx';
import { useTitle } from '../hooks.ts';
import { Notice } from '../parts/notice.tsx';
import { Tabs } from '../parts/tabs.tsx';
import '../styles/guide.css';

const TOPICS = [
  { id: undefined, title: 'Match-3', Guide: TilesGuide },
  { id: 'clash', title: 'Clash', Guide: ClashGuide },
  { id: 'bricks', title: 'Bricks', Guide: BricksGuide },
];

export function GuidePage({ topic }: { topic?: string }): JSX.Element {
  const shown = TOPICS.find(({ id }) => id === topic);
  return shown ? (
    <Topic {...shown} />
  ) : (
    <Notice title="No such guide">Check that the address was copied whole.</Notice>
  );
}

function Topic({ id: shown, title, Guide }: (typeof TOPICS)[number]): JSX.Element {
  useTitle(`${title} guide`);
  const tabs = TOPICS.map(({ id, title }) => ({
    title,
    path: id ? `guide/${id}` : 'guide',
    current: id === shown,
  }));
  return (
    <div class="guide stack">
      <section class="panel stack">
        <h1>Guide</h1>
        <Tabs label="Games" tabs={tabs} />
      </section>
      <Guide />
      <a class="button primary" href={to('')}>
        Pick a game
      </a>
    </div>
  );
}
