import { pino } from 'pino';
import { singleProcess } from '../../../server/cluster/node.ts';
import { Budgets } from '../../../server/platform/budgets.ts';
import { Metrics } from '../../../server/platform/metrics.ts';
import { TIMING } from '../../../server/platform/services.ts';
import { Store } from '../../../server/platform/store.ts';
import { GameSlots } from '../../../server/tables/game-slots.ts';
import { LiveTable } from '../../../server/tables/live-table.ts';
import { TakenOver } from '../../../server/tables/match-log.ts';
import { loadMatch } from '../../../server/tables/match-store.ts';
import { saveTable } from '../../../server/tables/table-store.ts';
import { requestedTable } from '../../../server/tables/table.ts';
import { Takeovers } from '../../../server/tables/takeovers.ts';
import { BotPlayer } from '../../../shared/bots/player.ts';
import { Random } from '../../../shared/game/random.ts';
import { useFolders } from '../../support/folders.ts';

// A table is played here on a real database, with no room and no socket.

const PLAYERS = ['Ann', 'Bob'].map((name) => ({ id: name, name, bot: false, account: false }));
const newFolder = useFolders();
let services, opened;

beforeEach(async () => {
  const log = pino({ level: 'silent' });
  const store = await Store.open({ data: newFolder() }, log);
  const [node, budgets] = [singleProcess(), new Budgets()];
  const [slots, takeovers] = [new GameSlots(budgets), new Takeovers(store, node.owners)];
  const timing = { ...TIMING, countdownMs: 0 };
  services = { store, node, log, timing, budgets, slots, takeovers, metrics: new Metrics(), hooks: [] };
  opened = [];
});

afterEach(async () => {
  await Promise.all(opened.map((liveTable) => liveTable.close()));
  await services.store.close();
});

async function open(tableId) {
  const liveTable = await LiveTable.open(services, tableId);
  const events = [];
  liveTable.subscribe((event) => events.push(event));
  opened.push(liveTable);
  return { liveTable, events };
}

async function startDuel() {
  const table = requestedTable({ mode: 'duel' }, PLAYERS[0]);
  await services.store.writes.run((db) => saveTable(db, table));
  const { liveTable, events } = await open(table.id);
  for (const player of PLAYERS) {
    expect(await liveTable.admit(player)).toBeUndefined();
    liveTable.arrive(player.id, null);
    await liveTable.handle(player, { type: 'ready', payload: { game: 1, contribution: 'a'.repeat(64) } });
  }
  return { liveTable, events };
}

/** The player whose turn it is, and a legal move for them. */
function nextMove({ liveMatch: { match } }) {
  const seat = match.view().turn;
  const payload = new BotPlayer(match.setup, seat, 'easy', new Random('b'.repeat(64), 'bot')).move(
    match.view(),
  );
  return { player: PLAYERS[seat], other: PLAYERS[1 - seat], command: { type: 'input', payload } };
}

const storedLog = async ({ table }) => (await loadMatch(services.store.queries, table.matchId)).recording.log;
const movesIn = (events) => events.flatMap(({ update }) => update?.move?.entry ?? []);

test('a move is published only after its commit', async () => {
  const { liveTable, events } = await startDuel();
  const { player, command } = nextMove(liveTable);
  const publishedAtCommit = [];
  services.store.writes.onCommit = () => publishedAtCommit.push(movesIn(events).length);
  expect(await liveTable.handle(player, command)).toBeUndefined();
  expect(publishedAtCommit).toEqual([0]);
  expect(movesIn(events)).toMatchObject([{ input: command.payload }]);
  expect(await storedLog(liveTable)).toEqual(movesIn(events));
});

test('a refused command is neither stored nor published', async () => {
  const { liveTable, events } = await startDuel();
  const { other, command } = nextMove(liveTable);
  events.length = 0;
  expect(await liveTable.handle(other, command)).toMatchObject({ code: 'not_your_turn' });
  expect(await liveTable.handle({ id: 'stranger' }, command)).toMatchObject({ code: 'spectator' });
  expect([events, await storedLog(liveTable)]).toEqual([[], []]);
});

test('commands take effect in the order in which they were given', async () => {
  const { liveTable } = await startDuel();
  const { player, command } = nextMove(liveTable);
  const answers = [command, { type: 'resign' }, command].map((each) => liveTable.handle(player, each));
  expect(await Promise.all(answers)).toMatchObject([undefined, undefined, { code: 'late' }]);
  expect(await storedLog(liveTable)).toMatchObject([{ input: command.payload }, { event: 'resign' }]);
});

test('a table that is opened again has the same match, and the first one can no longer write to it', async () => {
  const first = await startDuel();
  const played = nextMove(first.liveTable);
  await first.liveTable.handle(played.player, played.command);
  const second = await open(first.liveTable.table.id);
  expect(second.events[0].view).toEqual(first.events.at(-1).view);

  const { player, command } = nextMove(first.liveTable);
  expect(await first.liveTable.handle(player, command)).toMatchObject({ code: 'unavailable' });
  expect(first.events.at(-1)).toEqual({ type: 'failed', error: expect.any(TakenOver) });
  expect(await storedLog(first.liveTable)).toHaveLength(1);
});

test('a move whose reply was lost is kept, and is refused if its player sends it again', async () => {
  const first = await startDuel();
  const { player, command } = nextMove(first.liveTable);
  await first.liveTable.handle(player, command);
  const { liveTable } = await open(first.liveTable.table.id);
  for (const { id } of PLAYERS) liveTable.arrive(id, null);
  expect(await liveTable.handle(player, command)).toMatchObject({ code: 'stale' });
  expect(await storedLog(liveTable)).toMatchObject([{ input: command.payload }]);
});
