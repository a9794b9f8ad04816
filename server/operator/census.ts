import { matchMaker, type Room } from 'colyseus';

export type Census = ReadonlyMap<string, ReadonlySet<Room>>;

/** Keeps this process's rooms by kind, for a scrape that must not depend on Redis. Call it before any is made. */
export function keepCensus(): Census {
  return new Map(
    Object.entries(matchMaker.getAllHandlers()).map(([kind, handler]) => {
      const open = new Set<Room>();
      handler.on('create', (room: Room) => open.add(room)).on('dispose', (room: Room) => open.delete(room));
      return [kind, open];
    }),
  );
}
