import { orThrow } from '../../server/cli/game-flags.ts';
import { until } from './until.ts';

/** A tournament on a real server, with a guest of each of these names checked in. */
export async function hostTournament(visitors, names, settings = {}) {
  const organiser = await visitors.guest('Organiser');
  const request = { name: 'Cup', format: 'swiss', mode: 'duel', breakSeconds: null, ...settings };
  const { id, joinKey } = orThrow(await organiser.api.createTournament(request));
  const read = async () => orThrow(await organiser.api.tournament(id));
  const event = {
    id,
    joinKey,
    organiser,
    read,
    players: {},
    order: (order, caller = organiser) => caller.api.tournamentOrder(id, order),
    start: async (round = 1) => orThrow(await event.order({ action: 'start', round })),

    /** Polls the tournament's public state until `condition` holds, and returns that state. */
    when: (condition) =>
      until(async () => {
        const published = await read();
        return condition(published) && published;
      }),

    async enter(name, platform) {
      event.players[name] = platform;
      orThrow(await event.order({ action: 'join', key: joinKey }, platform));
      orThrow(await event.order({ action: 'checkIn' }, platform));
    },

    /** Opens a tab at the player's table. */
    async sit(name) {
      const platform = event.players[name];
      return visitors.open(
        await until(async () => (await platform.api.tournamentSeat(id)).seatLink),
        platform,
      );
    },

    async sitDown(...seated) {
      const tabs = await Promise.all(seated.map(event.sit));
      await until(() => tabs.every((tab) => tab.playing));
      return tabs;
    },
  };
  for (const name of names) await event.enter(name, await visitors.guest(name));
  return event;
}
