import type { CommitmentStore } from '../../shared/protocol/table-client.ts';
import type { SeedCommitment } from '../../shared/replay/fairness-check.ts';
import { Saved } from '../saved.ts';

const KEPT = 500;

const saved = new Saved<[string, SeedCommitment][]>('pledges');

/** Stores the most recent seed commitments in localStorage, so that they survive a reload and tabs share them. */
export function savedCommitments(): CommitmentStore {
  const without = (key: string): [string, SeedCommitment][] =>
    (saved.get() ?? []).filter(([other]) => other !== key);
  return {
    get: (key) => new Map(saved.get()).get(key),
    set: (key, seedCommitment) => saved.set([...without(key).slice(1 - KEPT), [key, seedCommitment]]),
    delete: (key) => saved.set(without(key)),
  };
}

/** Finds what this browser stored for the match that has this commitment. */
export function findCommitment(commitment: string): SeedCommitment | undefined {
  return saved.get()?.findLast(([, seedCommitment]) => seedCommitment.commitment === commitment)?.[1];
}
