let pressed = false;
for (const type of ['pointerup', 'keydown'])
  addEventListener(type, () => (pressed = true), { capture: true, once: true });

/** Whether the person has pressed anything on this page. Safari has `userActivation` only from 16.4. */
export function hasBeenActive(): boolean {
  return navigator.userActivation?.hasBeenActive ?? pressed;
}
