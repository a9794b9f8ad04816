import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import pTimeout from 'p-timeout';
import { pino } from 'pino';
import { createLog } from '../platform/log.ts';
import { readSettings, type Settings } from '../platform/settings.ts';
// Each format that is defined from here on is compiled when it is first used.
import 'zod/compile';

/** Whatever is unsaved by then was never shown, so leaving loses nothing. */
const SHUTDOWN_MS = { rooms: 3000, store: 500 };
const PARENT_CHECK_MS = 250;

export async function serve(flags: object): Promise<void> {
  const settings = readSettings(flags);
  const log = createLog(
    settings,
    pino.destination({ dest: 2, sync: true }).on('error', () => undefined),
  );
  const { startServer } = await importServer();

  // Rooms contain their own faults. Whatever slips past them must not end every other game.
  process.on('uncaughtException', (error) => log.error({ err: error }, 'An exception was not caught.'));
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'A rejection was not handled.'));

  const clientFolder = join(import.meta.dirname, '../../dist/client');
  const server = await startServer({ settings, log, clientFolder }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new Error(`Port ${settings.port} is in use. Choose another with --port.`)
      : error;
  });

  const shutDown = async (): Promise<never> => {
    const stopped = server.stop().catch((error: unknown) => log.error({ err: error }, 'The stop failed.'));
    await pTimeout(stopped, { milliseconds: SHUTDOWN_MS.rooms, message: false });
    // A socket that is slow to close must not keep SQLite from leaving everything in one file.
    await pTimeout(server.store.close(), { milliseconds: SHUTDOWN_MS.store, message: false });
    process.exit(0);
  };
  let stopping: Promise<never> | undefined;
  const stop = (): void => void (stopping ??= shutDown());
  process.on('SIGINT', stop).on('SIGTERM', stop);
  // npm passes a signal to the shell that it ran this in, and the shell ends without passing it on.
  const { ppid } = process;
  if (process.env.npm_lifecycle_event) setInterval(() => process.ppid !== ppid && stop(), PARENT_CHECK_MS);
  console.log(greeting(settings, server.port));
}

/** Importing `colyseus` prints notes about `.env` files, and lets `/etc/environment` override the environment. */
async function importServer(): Promise<typeof import('../app/server.ts')> {
  const env = { ...process.env };
  const { info } = console;
  console.info = () => undefined;
  process.env.DOTENV_CONFIG_QUIET = 'true';
  try {
    return await import('../app/server.ts');
  } finally {
    console.info = info;
    Object.assign(process.env, env);
  }
}

function greeting({ host }: Settings, port: number): string {
  const everywhere = host === '0.0.0.0' || host === '::';
  const address = (name: string): string => `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
  const lines = [`Lanternfall is at ${address(everywhere ? '127.0.0.1' : host)}`];
  if (everywhere) {
    const outside = Object.values(networkInterfaces())
      .flatMap((list) => list ?? [])
      .filter(({ internal, family }) => !internal && family === 'IPv4');
    lines.push(...outside.map((network) => `Others on your network can open ${address(network.address)}`));
  } else if (/^(127\.|localhost$|::1$)/.test(host)) {
    lines.push('Only this computer can open it. To let others in: npm start -- --host 0.0.0.0');
  }
  return lines.join('\n');
}
