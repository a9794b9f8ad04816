import type { PledgeStore } from '../../shared/protocol/table-client.ts';
import type { Pledge } from '../../shared/replay/witness.ts';
import { Saved } from '../saved.ts';

const KEPT = 500;

const saved = new Saved<[string, Pledge][]>('pledges');

/** The latest pledges, kept through a refresh and shared between tabs. */
export function savedPledges(): PledgeStore {
  const without = (key: string): [string, Pledge][] => (saved.get() ?? []).filter(([other]) => other !== key);
  return {
    get: (key) => new Map(saved.get()).get(key),
    set: (key, pledge) => saved.set([...without(key).slice(1 - KEPT), [key, pledge]]),
    delete: (key) => saved.set(without(key)),
  };
}

/** The pledge that this browser made for the match with this commitment. */
export function findPledge(commitment: string): Pledge | undefined {
  return saved.get()?.findLast(([, pledge]) => pledge.commitment === commitment)?.[1];
}
