import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import type { TableRequest } from '../../shared/protocol/hosting.ts';

import { useGoToTable } from '../streamer.ts';
import { explain } from '../troubles.ts';
import { visitor } from '../visitor.ts';

/** Provides `start`, which creates a table and navigates to it. */
export function useStartTable(): { start: (request: TableRequest) => void; busy: boolean; problem: string } {
  const goToTable = useGoToTable();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');

  async function start(request: TableRequest): Promise<void> {
    setBusy(true);
    const player = await visitor.signIn();
    const links = player instanceof Refusal ? player : await visitor.api.createTable(request);
    setBusy(false);
    if (links instanceof Refusal) setProblem(explain(links));
    else goToTable(links.seatLink);
  }
  return { start: (request) => void start(request), busy, problem };
}
