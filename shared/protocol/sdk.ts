import { Decoder, type Iterator, type Schema, schema } from '@colyseus/schema';
import { Client, type Room, SchemaSerializer } from '@colyseus/sdk';

const Blank = schema({}, 'Blank');

type Known = Map<string, { State: new () => Schema; context: Decoder['context'] }>;

/** Building classes from a room's description is the dearest part of a join, and a rejoin gets the same one. */
class RememberingSerializer extends SchemaSerializer<Schema> {
  private readonly known: Known;

  constructor(known: Known) {
    super();
    this.known = known;
    // The SDK clears a decoder on leaving, even from a room that never sent a schema.
    this.decoder = new Decoder(new Blank());
  }

  override handshake(bytes: Uint8Array, at: Iterator): void {
    const description = bytes.subarray(at.offset).join();
    const known = this.known.get(description);
    if (known) {
      this.state = new known.State();
      this.decoder = new Decoder(this.state, known.context);
    } else {
      super.handshake(bytes, at);
      this.known.set(description, {
        State: this.state.constructor as new () => Schema,
        context: this.decoder.context,
      });
    }
  }
}

/** The Colyseus client, with a memory for the schemas that it has met. */
export class Sdk extends Client {
  private readonly known: Known = new Map();

  protected override createRoom<T>(name: string): Room<never, T> {
    return Object.assign(super.createRoom<T>(name), { serializer: new RememberingSerializer(this.known) });
  }
}
