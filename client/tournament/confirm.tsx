import type { ComponentChildren, JSX } from 'preact';
import type { Refusal } from '../../shared/game/refusal.ts';
import { useAttempt } from '../hooks.ts';
import { Problem } from '../parts/fields.tsx';
import { Modal } from '../parts/modal.tsx';

interface ConfirmProps {
  title: string;
  /** The label of the confirm button. */
  verb: string;
  act: () => Promise<Refusal | undefined>;
  onClose: () => void;
  children: ComponentChildren;
}

export function Confirm({ title, verb, act, onClose, children }: ConfirmProps): JSX.Element {
  const [problem, attempt] = useAttempt();
  const submit = async (): Promise<Refusal | undefined> => (await act()) ?? void onClose();
  return (
    <Modal label={title} onClose={onClose}>
      <form class="stack" onSubmit={(event) => (event.preventDefault(), attempt(submit()))}>
        <h2>{title}</h2>
        {children}
        <Problem text={problem} />
        <div class="actions">
          <button class="primary">{verb}</button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Modal>
  );
}
