import { CloseCode, type IRoomCache, matchMaker, type Room } from 'colyseus';
import { Refusal } from '../../shared/game/refusal.ts';
import { type LeaseName, MOVING, type Owners } from '../cluster/node.ts';

export interface OpenRoom<R extends Room = Room> {
  listing: IRoomCache;
  instance: R;
}

interface Opened {
  listing: Promise<IRoomCache | Refusal>;
  release?: () => void;
}

/** Tracks the rooms in this process. Each lease name has at most one room, which holds that lease while it is open. */
export class LocalRooms {
  private readonly opened = new Map<LeaseName, Opened>();
  private readonly closing = new Map<LeaseName, Promise<unknown>>();
  private readonly owners: Owners;

  constructor(owners: Owners) {
    this.owners = owners;
  }

  get size(): number {
    return this.opened.size;
  }

  has(name: LeaseName): boolean {
    return this.opened.has(name);
  }

  /** Finds the room with this name, or creates it. The name's prefix, such as `play:`, gives the kind of room. */
  async open<R extends Room>(name: LeaseName, options: object): Promise<OpenRoom<R> | Refusal> {
    if (!this.opened.has(name)) {
      const opened: Opened = { listing: Promise.resolve().then(() => this.create(name, options, opened)) };
      this.opened.set(name, opened);
    }
    const listing = await this.opened.get(name)!.listing;
    if (listing instanceof Refusal) return listing;
    const instance = matchMaker.getLocalRoomById(listing.roomId) as R | undefined;
    return instance ? { listing, instance } : MOVING;
  }

  /** Forgets the room. Its lease is released, and a new room can be created, only after `stopped` resolves. */
  close(name: LeaseName, stopped: Promise<unknown>): void {
    const release = this.opened.get(name)?.release;
    this.opened.delete(name);
    const closed = stopped.then(() => {
      if (this.closing.get(name) === closed) this.closing.delete(name);
      release?.();
    });
    this.closing.set(name, closed);
  }

  /** Calls `visit` for each room, including those that are still being created. */
  each<R extends Room>(visit: (room: R) => void): void {
    for (const opened of this.opened.values()) withRoom(opened, visit as (room: Room) => void);
  }

  private async create(name: LeaseName, options: object, opened: Opened): Promise<IRoomCache | Refusal> {
    let listing: IRoomCache | undefined;
    try {
      await this.closing.get(name);
      opened.release = await this.owners.acquire(name, () =>
        withRoom(opened, (room) => void room.disconnect(CloseCode.MAY_TRY_RECONNECT)),
      );
      if (opened.release) listing = await matchMaker.handleCreateRoom(name.split(':')[0], options);
      return listing ?? MOVING;
    } finally {
      if (!listing && this.opened.get(name) === opened) this.close(name, Promise.resolve());
    }
  }
}

function withRoom({ listing }: Opened, visit: (room: Room) => void): void {
  listing.then(
    (found) => {
      const room = 'roomId' in found && matchMaker.getLocalRoomById(found.roomId);
      if (room) visit(room);
    },
    () => undefined,
  );
}
