import { orThrow } from '../../server/cli/game-flags.ts';
import { tableSettingsOf } from '../../shared/protocol/state.ts';
import { until } from './until.ts';

export const idOf = (player) => player.connection.admission.playerId;
export const settingsOf = (player) => tableSettingsOf(player.state);
export const wins = (player) => player.state.players.map((seat) => seat.wins);
export const heard = (player) => player.connection.chat.map(({ text }) => text);

/** A hosted room, with its host and one friend seated. */
export async function hostedRoom(visitors, request) {
  const table = await visitors.host({ hosted: true, ...request });
  const friend = await visitors.open(table.seatLink, await visitors.guest('Friend'));
  await until(() => table.host.state.players[1].connected);
  return { ...table, friend, players: [table.host, friend] };
}

/** Everyone gets ready, and `host` starts the game if one is given. */
export async function nextGame(players, host) {
  const game = players[0].state.game + 1;
  await Promise.all(players.map((player) => player.ready()));
  orThrow(await host?.host({ action: 'start' }));
  await until(() => players.every((player) => player.state.game === game && player.playing));
}

export async function lose(loser, players) {
  orThrow(await loser.resign());
  await until(() => players.every((player) => player.result));
}

export async function restart(server, tabs) {
  const before = tabs.map(({ connection }) => connection.reconnects);
  await server.stop();
  await server.start();
  await until(() => tabs.every((tab, index) => tab.online && tab.connection.reconnects > before[index]));
}
