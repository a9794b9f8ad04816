import type { JSX } from 'preact';
import { Refusal } from '../../shared/game/refusal.ts';
import { isTemporary } from '../../shared/protocol/api.ts';
import { compareWithStored } from '../../shared/replay/compare.ts';
import { verdictOn } from '../../shared/replay/fairness-check.ts';
import { parseReplay, type Replay } from '../../shared/replay/format.ts';
import { to } from '../address.ts';
import { findCommitment } from '../feeds/commitments.ts';
import { useLoaded } from '../hooks.ts';
import { visitor } from '../visitor.ts';
import { VerdictLine } from './verdict.tsx';

/** The fairness verdict on a replay that is known to be the one stored on this server. */
export function StoredVerdict({ replay }: { replay: Replay }): JSX.Element {
  return <VerdictLine verdict={verdictOn(replay, findCommitment(replay.commitment))} />;
}

/** The verdict on a replay file that has already verified. It is compared with the stored match of the same id. */
export function FileVerdict({ replay }: { replay: Replay }): JSX.Element {
  const stored = useLoaded(async () => {
    const text = await visitor.api.replayText(replay.id);
    return text instanceof Refusal ? text : parseReplay(text);
  }, replay);
  if (!stored) return <VerdictLine verdict={undefined} />;
  if (stored instanceof Refusal)
    return (
      <p class="verdict">
        <b>Consistent, but unconfirmed.</b>{' '}
        {isTemporary(stored)
          ? 'The server cannot be asked just now'
          : 'This server has no replay of this match'}
        , so the file may be edited.
      </p>
    );

  const edited = compareWithStored(replay, stored);
  return edited ? (
    <p class="verdict failed" role="alert">
      <b>This file has been edited.</b> {edited.message}{' '}
      <a href={to(`replay/${stored.id}`)}>Watch the real match</a>
    </p>
  ) : (
    <StoredVerdict replay={replay} />
  );
}
