import { resolve } from 'node:path';
import { matchMaker } from 'colyseus';
import { pino } from 'pino';
import { startServer } from '../../server/app/server.ts';
import { TIMING } from '../../server/platform/services.ts';
import { readSettings } from '../../server/platform/settings.ts';
import { useFolders } from './folders.ts';
import { Visitors } from './players.ts';

/** A server in this process. Colyseus's matchmaker is a singleton, so a test file runs one at a time. */
export class TestServer {
  /** What the server has logged as an error. */
  errors = [];
  port = 0;

  constructor(settings, timing = {}) {
    this.settings = settings;
    this.timing = { ...TIMING, countdownMs: 0, ...timing };
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** After a `stop`, starts again on the same port and store. */
  async start() {
    this.running = await startServer({
      settings: readSettings({ ...this.settings, port: this.port }, {}),
      log: pino({ level: 'error' }, { write: (line) => this.errors.push(JSON.parse(line)) }),
      clientFolder: resolve('dist/client'),
      timing: this.timing,
    });
    this.port = this.running.port;
    this.store = this.running.store;
  }

  async stop() {
    await this.running?.stop();
    this.running = undefined;
  }

  /** The Colyseus room that a player is in, while it exists. */
  roomOf(player) {
    return matchMaker.getLocalRoomById(player.connection.admission.reservation.roomId);
  }
}

/** A server on SQLite for the enclosing suite, with visitors who leave after each test. */
export function useServer(settings = {}, timing = {}) {
  const newFolder = useFolders();
  const server = new TestServer(settings, timing);
  const visitors = new Visitors(server);
  beforeAll(() => {
    server.settings = { data: newFolder(), ...settings };
    return server.start();
  });
  afterEach(() => visitors.leave());
  afterAll(() => server.stop());
  return { server, visitors };
}
