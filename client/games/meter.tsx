import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  label: string;
  value: number;
  most: number;
  /** The meter's icon. */
  children: ComponentChildren;
}

/** A bar with its numeric value. Each change is shown as a number that floats upward. */
export function Meter({ label, value, most, children }: Props): JSX.Element {
  const last = useRef({ value, change: 0, count: 0 });
  if (value !== last.current.value)
    last.current = { value, change: value - last.current.value, count: last.current.count + 1 };
  const { change, count } = last.current;
  return (
    <div class={`meter ${label.toLowerCase()}`}>
      {children}
      <span
        class="track"
        role="meter"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={0}
        aria-valuemax={most}
      >
        <span style={{ scale: `${value / most} 1` }} />
      </span>
      <b>{value}</b>
      {change !== 0 && (
        <i key={count} class={change > 0 ? 'gain' : 'loss'} aria-hidden="true">
          {change > 0 ? `+${change}` : `−${-change}`}
        </i>
      )}
    </div>
  );
}
