import type { CommitmentStore } from '../../shared/protocol/table-client.ts';
import type { SeedCommitment } from '../../shared/replay/fairness-check.ts';
import { Saved } from '../saved.ts';

const KEPT = 500;

const saved = new Saved<[string, SeedCommitment][]>('pledges');

/** The latest pledges, kept through a refresh and shared between tabs. */
export function savedCommitments(): CommitmentStore {
  const without = (key: string): [string, SeedCommitment][] =>
    (saved.get() ?? []).filter(([other]) => other !== key);
  return {
    get: (key) => new Map(saved.get()).get(key),
    set: (key, seedCommitment) => saved.set([...without(key).slice(1 - KEPT), [key, seedCommitment]]),
    delete: (key) => saved.set(without(key)),
  };
}

/** The pledge that this browser made for the match with this commitment. */
export function findCommitment(commitment: string): SeedCommitment | undefined {
  return saved.get()?.findLast(([, seedCommitment]) => seedCommitment.commitment === commitment)?.[1];
}
