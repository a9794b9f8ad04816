import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Setup } from '../../shared/game/match.ts';
import { duel, type DuelSettings } from '../../shared/modes/duel.ts';
import type { Replay } from '../../shared/replay/format.ts';
import { courseOf, type Moment } from '../../shared/review/course.ts';
import type { Judgement } from '../../shared/review/judgement.ts';
import type { Assignment } from './worker.ts';

/** A duel, with the judgements that have been computed so far. */
export interface Study {
  players: Replay['players'];
  course: Moment[];
  /** Indexed by position. It has the same length as `course` once the worker has finished. */
  judgements: (Judgement | undefined)[];
  failed: boolean;
}

/** Judges a duel's moves in a web worker, so that the page stays responsive. Other modes have no review. */
export function useStudy({ players, inputs }: Replay, setup: Setup): Study | undefined {
  const course = useMemo(() => (setup.mode === duel ? courseOf(setup, inputs) : undefined), [setup]);
  const [judgements, setJudgements] = useState<Study['judgements']>([]);
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    if (!course) return;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Judgement | null>) =>
      setJudgements((earlier) => [...earlier, data ?? undefined]);
    worker.onerror = () => setFailed(true);
    worker.postMessage({ course, settings: setup.settings as DuelSettings } satisfies Assignment);
    return () => worker.terminate();
  }, [course]);

  return course && { players, course, judgements, failed };
}
