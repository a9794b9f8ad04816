let pressed = false;
for (const type of ['pointerup', 'keydown'])
  addEventListener(type, () => (pressed = true), { capture: true, once: true });

/** Whether the user has clicked, tapped or pressed a key on this page. Safari before 16.4 lacks `userActivation`. */
export function hasBeenActive(): boolean {
  return navigator.userActivation?.hasBeenActive ?? pressed;
}
