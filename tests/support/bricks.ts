import { makePilot } from '../../shared/bots/bricks.ts';
import { Random } from '../../shared/game/random.ts';

/** Lets a bot steer a tab's paddle, until the tab is closed. */
export function steer(player, skill = 'hard') {
  const pilot = makePilot(skill, new Random(`${player.seat}`, 'test'));
  const frames = setInterval(() => {
    if (player.connection.status === 'closed') clearInterval(frames);
    else player.predictor?.advance(pilot);
  }, 16);
}

/** A seat's field as the tab was last shown it. */
export const fieldOf = (player, seat = player.seat ?? 0) => player.state.view.seats[seat];
