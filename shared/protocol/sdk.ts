import { Decoder, type Iterator, type Schema, schema } from '@colyseus/schema';
import { Client, type Room, SchemaSerializer } from '@colyseus/sdk';

const Blank = schema({}, 'Blank');

type SchemaCache = Map<string, { State: new () => Schema; context: Decoder['context'] }>;

/**
 * Caches the classes built from a room's schema description. Building them is the slowest part of a join, and a rejoin
 * receives the same description.
 */
class CachingSerializer extends SchemaSerializer<Schema> {
  private readonly cache: SchemaCache;

  constructor(cache: SchemaCache) {
    super();
    this.cache = cache;
    // The SDK clears the decoder on leaving a room, so one must exist even if the room never sent a schema.
    this.decoder = new Decoder(new Blank());
  }

  override handshake(bytes: Uint8Array, at: Iterator): void {
    const description = bytes.subarray(at.offset).join();
    const cached = this.cache.get(description);
    if (cached) {
      this.state = new cached.State();
      this.decoder = new Decoder(this.state, cached.context);
    } else {
      super.handshake(bytes, at);
      this.cache.set(description, {
        State: this.state.constructor as new () => Schema,
        context: this.decoder.context,
      });
    }
  }
}

/** The Colyseus client, with a cache of schema classes that all its rooms share. */
export class Sdk extends Client {
  private readonly cache: SchemaCache = new Map();

  protected override createRoom<T>(name: string): Room<never, T> {
    return Object.assign(super.createRoom<T>(name), { serializer: new CachingSerializer(this.cache) });
  }
}
