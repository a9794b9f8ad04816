import { type Schema, schema, t } from '@colyseus/schema';
import type { ClockReading } from '../game/clock.ts';
import type { Fields, FieldType, Mode, View } from '../game/mode.ts';
import type { PlayerStatus, TableState, TableStatus } from './state.ts';

const PLAYER_FIELDS: Fields<PlayerStatus> = {
  id: 'string',
  name: 'string',
  bot: 'boolean',
  connected: 'boolean',
  kicked: 'boolean',
  ready: 'boolean',
  wins: 'number',
};

const TABLE_FIELDS: Fields<Omit<TableState, 'players' | 'view'>> = {
  mode: 'string',
  settings: 'string',
  house: 'string',
  game: 'number',
  nextCommitment: 'string',
  matchId: 'string',
  paused: 'string',
  result: 'string',
  viewers: 'number',
  clock: 'number',
  startsAt: 'number',
  seq: 'number',
  solo: 'boolean',
};

type SchemaClass<T> = new () => Schema & T;

/** The Colyseus schema classes for one mode's rooms, built from the fields that the mode declares. */
export interface Schemas {
  Table: SchemaClass<TableState>;
  Player: SchemaClass<PlayerStatus>;
  MatchView: SchemaClass<View>;
  Seat: SchemaClass<object>;
}

function define<T>(name: string, fields: Record<string, FieldType>, children: object = {}): SchemaClass<T> {
  const primitives = Object.fromEntries(Object.entries(fields).map(([field, type]) => [field, t[type]()]));
  return schema({ ...primitives, ...children }, name) as unknown as SchemaClass<T>;
}

export function defineSchemas({ fields }: Mode): Schemas {
  const Player = define<PlayerStatus>('Player', PLAYER_FIELDS);
  const Seat = define<object>('Seat', fields.seat);
  const MatchView = define<View>('Position', fields.match, { seats: t.array(Seat as typeof Schema) });
  const Table = define<TableState>('Table', TABLE_FIELDS, {
    players: t.array(Player as unknown as typeof Schema),
    view: t.ref(MatchView as unknown as typeof Schema).optional(),
  });
  return { Table, Player, MatchView, Seat };
}

/** Copies a table's status and view into a room's schema state. Colyseus then sends only the changed fields. */
export class Projection {
  readonly state: Schema & TableState;
  private readonly schemas: Schemas;

  constructor(schemas: Schemas) {
    this.schemas = schemas;
    this.state = new schemas.Table();
    this.state.seq = 0;
  }

  showStatus(status: TableStatus): void {
    copyFields<TableStatus>(this.state, status);
    copyList(this.state.players, status.players, this.schemas.Player);
  }

  showClock({ clock, startsAt }: ClockReading): void {
    this.state.clock = clock;
    this.state.startsAt = startsAt;
  }

  showView(seq: number, view: View | undefined): void {
    const { state } = this;
    state.seq = seq;
    if (!view) {
      state.view = undefined;
      return;
    }
    const shown = (state.view ??= new this.schemas.MatchView());
    copyFields(shown, view);
    copyList(shown.seats, view.seats, this.schemas.Seat);
  }
}

function copyList<T extends object>(target: T[], items: T[], Item: new () => T): void {
  while (target.length > items.length) target.pop();
  while (target.length < items.length) target.push(new Item());
  items.forEach((item, index) => copyFields(target[index], item));
}

/** Copies primitive fields only. It avoids `Object.assign`, which is slow with a schema's setters. */
function copyFields<T extends object>(target: T, fields: T): void {
  for (const name in fields) {
    const value = fields[name];
    if (typeof value !== 'object' && value !== target[name]) target[name] = value;
  }
}
