import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  label: string;
  /** Called on Escape. */
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is mounted. */
export function Modal({ label, onClose, children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    const listening = new AbortController();
    dialog.addEventListener('close', onClose, listening);
    dialog.showModal();
    return () => {
      listening.abort();
      // Closing the dialog returns the focus to the element that opened it. Only removing it would not.
      dialog.close();
    };
  }, []);
  return (
    <dialog ref={element} class="panel" aria-label={label}>
      {children}
    </dialog>
  );
}
