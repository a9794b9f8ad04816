import type { JSX } from 'preact';
import type { Listing } from '../catalogue.ts';
import { Select } from './fields.tsx';

/** The chosen values of a mode's options, including `seats`. */
export type Chosen = Record<string, number>;

export function Choices({
  listing,
  chosen,
  onChange,
}: {
  listing: Listing;
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}): JSX.Element {
  return (
    <>
      {listing.choices.map(({ name, label, values }) => (
        <Select
          key={name}
          label={label}
          values={values}
          value={chosen[name] ?? values[0][0]}
          onChange={(value) => onChange({ ...chosen, [name]: value })}
        />
      ))}
    </>
  );
}
