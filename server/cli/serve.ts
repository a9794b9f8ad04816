import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import pTimeout from 'p-timeout';
import { pino } from 'pino';
import { createLog } from '../platform/log.ts';
import { readSettings, type Settings } from '../platform/settings.ts';
// This import makes each zod schema that is defined after it compile on first use.
import 'zod/compile';

/** Time limits for shutting down. A move that is still unsaved was never shown to a player, so it is safe to drop. */
const SHUTDOWN_MS = { rooms: 3000, store: 500 };
const PARENT_CHECK_MS = 250;

export async function serve(flags: object): Promise<void> {
  const settings = readSettings(flags);
  const log = createLog(
    settings,
    pino.destination({ dest: 2, sync: true }).on('error', () => undefined),
  );
  const { startServer } = await importServer();

  // Rooms handle their own errors. An error that escapes them is only logged, so that it does not end every other game.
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
    // The store is closed even if the stop timed out, so that SQLite merges its write-ahead log into the main file.
    await pTimeout(server.store.close(), { milliseconds: SHUTDOWN_MS.store, message: false });
    process.exit(0);
  };
  let stopping: Promise<never> | undefined;
  const stop = (): void => void (stopping ??= shutDown());
  process.on('SIGINT', stop).on('SIGTERM', stop);
  // npm signals only the shell that it started, which exits without forwarding it. So the server stops if its parent
  // does.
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
