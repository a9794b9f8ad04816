import type { PledgeStore } from '../../shared/protocol/table-client.ts';
import type { Pledge } from '../../shared/replay/witness.ts';
import { Saved } from '../saved.ts';

const KEPT = 100;

/** The latest pledges, kept through a refresh and shared between tabs. */
export function savedPledges(): PledgeStore {
  const saved = new Saved<[string, Pledge][]>('pledges');
  const without = (key: string): [string, Pledge][] => (saved.get() ?? []).filter(([other]) => other !== key);
  return {
    get: (key) => new Map(saved.get()).get(key),
    set: (key, pledge) => saved.set([...without(key).slice(1 - KEPT), [key, pledge]]),
    delete: (key) => saved.set(without(key)),
  };
}
