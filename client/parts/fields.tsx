import type { JSX } from 'preact';
import { useStreamer } from '../streamer.ts';

interface SelectProps<T> {
  label: string;
  value: T;
  values: readonly (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
}

export function Select<T extends string | number>({
  label,
  value,
  values,
  onChange,
}: SelectProps<T>): JSX.Element {
  // A room made through the API can have a value that the page does not offer.
  const all = values.some(([known]) => known === value)
    ? values
    : [...values, [value, String(value)] as const];
  const sorted = [...all].sort(([a], [b]) => (typeof a === 'number' ? a - (b as number) : 0));
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(sorted[event.currentTarget.selectedIndex][0])}>
        {sorted.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Check({
  label,
  on,
  onChange,
}: {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Problem({ text }: { text: string }): JSX.Element | null {
  return text ? (
    <p class="problem wide" role="alert">
      {text}
    </p>
  ) : null;
}

export function StreamerSwitch(): JSX.Element {
  const [on, set] = useStreamer();
  return <Check label="I am streaming: hide chat, links and codes" on={on} onChange={set} />;
}
