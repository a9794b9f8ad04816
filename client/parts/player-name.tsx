import type { JSX } from 'preact';

/** The bot label is a separate element, so that a player's name cannot imitate it or hide it. */
export function PlayerName({ name, bot }: { name: string; bot: boolean }): JSX.Element {
  return (
    <span class="player-name">
      <bdi>{name}</bdi>
      {bot && <span class="tag">bot</span>}
    </span>
  );
}
