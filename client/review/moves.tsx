import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PlayerName } from '../parts/player-name.tsx';
import type { Study } from './study.ts';
import { summarise } from './wording.ts';

interface Props {
  study: Study;
  position: number;
  onPick: (position: number) => void;
}

/** Lists each player's biggest missed chances. `misses` holds their positions, indexed by seat. */
export function MissedChances({
  study,
  position,
  onPick,
  misses,
}: Props & { misses: number[][] }): JSX.Element {
  return (
    <div class="misses">
      <h3>Biggest missed chances</h3>
      {study.players.map((player, seat) => (
        <div role="group" aria-label={`Chances that ${player.name} missed`}>
          <PlayerName {...player} />
          {misses[seat].map((index) => (
            <button aria-current={index === position} onClick={() => onPick(index)}>
              <small>Move {index + 1}</small> {summarise(study.judgements[index]!)}
            </button>
          ))}
          {misses[seat].length === 0 && <p class="detail">None</p>}
        </div>
      ))}
    </div>
  );
}

export function MoveTable({ study: { course, judgements, players }, position, onPick }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="every-move" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Every move</summary>
      <table>
        <thead>
          <tr>
            <th>Move</th>
            <th>Player</th>
            <th>Total</th>
            <th>Judgement</th>
          </tr>
        </thead>
        <tbody>
          {open &&
            judgements.map((judgement, index) => {
              if (!judgement) return null;
              const { turn } = course[index].view;
              return (
                <tr>
                  <td>
                    <button
                      aria-label={`Move ${index + 1}`}
                      aria-current={index === position}
                      onClick={() => onPick(index)}
                    >
                      {index + 1}
                    </button>
                  </td>
                  <td>
                    <PlayerName {...players[turn]} />
                  </td>
                  <td>{course[index + 1].view.seats[turn].score.toLocaleString('en')}</td>
                  <td class={judgement.better ? 'missed' : 'found'}>{summarise(judgement)}</td>
                </tr>
              );
            })}
        </tbody>
      </table>
    </details>
  );
}
