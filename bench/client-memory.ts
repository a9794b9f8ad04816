import type { CDPSession, Page } from 'playwright-core';
import { nodePlatform } from '../server/cli/bots/platform.ts';
import { orThrow } from '../server/cli/game-flags.ts';
import { unpackBoard } from '../shared/match3/notation.ts';
import { legalSwaps } from '../shared/match3/swaps.ts';
import type { BricksView } from '../shared/modes/bricks-common.ts';
import type { DuelView } from '../shared/modes/duel.ts';
import { isLive } from '../shared/protocol/state.ts';
import { TableClient } from '../shared/protocol/table-client.ts';
import { until } from '../tests/support/until.ts';

export const REMATCHES = 50;
const SAMPLE_EVERY = 10;

export interface Footprint {
  rematches: number;
  heapKb: number;
  dataKb: number;
  nodes: number;
  listeners: number;
}

interface HeapSnapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } };
  nodes: number[];
}

const GAMES = {
  duel: { options: { turns: 1 }, play: playDuel },
  'bricks-versus': { options: {}, play: playBricks },
};

/** The page takes the second seat, against a rival who always wants another game. */
export async function weighRematches(page: Page, base: URL, mode: keyof typeof GAMES): Promise<Footprint[]> {
  const { options, play } = GAMES[mode];
  const platform = nodePlatform(base);
  platform.api.token = orThrow(await platform.api.createGuest()).token;
  const { seatLink } = orThrow(await platform.api.createTable({ mode, options }));
  const rival = new TableClient(platform, seatLink, { commitments: new Map(), onChange: () => undefined });
  const session = await page.context().newCDPSession(page);
  const samples: Footprint[] = [];
  try {
    await until(() => rival.connection.state);
    await page.goto(`play/${seatLink}`);
    for (let rematches = 0; ; rematches++) {
      await until(() => isLive(rival.connection.state!) && rival.connection.clock.now() > 0);
      await page.locator('.stage > .cover').waitFor({ state: 'detached' });
      await play(page, rival);
      await page.getByText('✓ Verified.').waitFor();
      if (rematches % SAMPLE_EVERY === 0) samples.push({ rematches, ...(await factsFor(session)) });
      if (rematches === REMATCHES) return samples;
      await page.getByRole('button', { name: 'Rematch', exact: true }).click();
      await rival.ready();
    }
  } finally {
    rival.connection.close();
  }
}

async function playDuel(page: Page, rival: TableClient): Promise<void> {
  const view = (): DuelView => rival.connection.state!.view as DuelView;
  while (isLive(rival.connection.state!)) {
    const { board, n, turn } = view();
    const [swap] = legalSwaps(unpackBoard(board), 1);
    await page.locator(`.board[data-drawn="${board}"]`).waitFor();
    if (turn === rival.seat) orThrow(await rival.input({ n, ...swap }));
    else {
      const { x, y, width } = (await page.locator('.board').boundingBox())!;
      const cell = width / unpackBoard(board).columns;
      for (const [row, column] of [swap.from, swap.to])
        await page.touchscreen.tap(x + (column + 0.5) * cell, y + (row + 0.5) * cell);
    }
    await until(() => view().n > n);
  }
}

async function playBricks(_page: Page, rival: TableClient): Promise<void> {
  await until(() => (rival.connection.state!.view as BricksView).seats[1].score > 0);
  orThrow(await rival.resign());
}

async function factsFor(session: CDPSession): Promise<Omit<Footprint, 'rematches'>> {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  return {
    heapKb: Math.round(usedSize / 1000),
    dataKb: await weighData(session),
    nodes,
    listeners: jsEventListeners,
  };
}

async function weighData(session: CDPSession): Promise<number> {
  let text = '';
  const append = ({ chunk }: { chunk: string }): void => void (text += chunk);
  session.on('HeapProfiler.addHeapSnapshotChunk', append);
  await session.send('HeapProfiler.takeHeapSnapshot');
  session.off('HeapProfiler.addHeapSnapshotChunk', append);
  const { snapshot, nodes } = JSON.parse(text) as HeapSnapshot;
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  const [type, size] = ['type', 'self_size'].map((field) => fields.indexOf(field));
  let bytes = 0;
  for (let node = 0; node < nodes.length; node += fields.length)
    if (!['code', 'native'].includes(types[nodes[node + type]])) bytes += nodes[node + size];
  return Math.round(bytes / 1000);
}
