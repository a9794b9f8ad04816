import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Verdict } from '../../shared/replay/fairness-check.ts';

export function VerdictLine({ verdict }: { verdict: Verdict | undefined }): JSX.Element {
  if (verdict instanceof Refusal) {
    return (
      <p class="verdict failed" role="alert">
        <b>This game failed its fairness check.</b> {verdict.message}
      </p>
    );
  }
  if (!verdict) return <p class="verdict">Checking the game…</p>;
  return verdict === 'verified' ? (
    <p class="verdict passed">
      <b>✓ Verified.</b> Your browser helped seed this game and replayed it.
    </p>
  ) : (
    <p class="verdict">
      <b>Consistent.</b> Its moves and seed give this result.
    </p>
  );
}
