import type { JSX } from 'preact';

export function Stars({ count }: { count: number }): JSX.Element {
  return (
    <span class="stars" role="img" aria-label={`${count} of 3 stars`}>
      {[1, 2, 3].map((star) => (
        <span class={star <= count ? 'lit' : ''} />
      ))}
    </span>
  );
}
