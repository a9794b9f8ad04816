import { z } from 'zod';
import { parse, Refusal } from '../../shared/game/refusal.ts';

const count = z.coerce.number('Expected a whole number').int();

const settingsSchema = z.object({
  port: count.min(0).max(65535).default(2567),
  host: z.string().default('127.0.0.1'),
  data: z.string().default('data'),
  databaseUrl: z
    .url({ protocol: /^postgres(ql)?$/, error: 'Expected an address that starts with postgres://' })
    .optional(),
  redisUrl: z
    .url({ protocol: /^rediss?$/, error: 'Expected an address that starts with redis://' })
    .optional(),
  publicAddress: z
    .string()
    .regex(
      /^([\w.-]+|\[[\da-f:]+\])?(:\d+)?(\/[\w.~-]+)*\/?$/i,
      'Expected a host, a path or both, such as example.org/game1',
    )
    .transform((address) => address.replace(/\/$/, ''))
    .optional(),
  // The token gives access to every account, and a shorter one could be guessed from many addresses at once.
  operatorToken: z
    .string()
    .regex(/^[ -~]{16,}$/, 'Expected 16 or more plain ASCII characters, as from `openssl rand -hex 24`')
    .optional(),
  trustedProxies: count.min(0).default(0),
  maxRooms: count.min(1).default(10_000),
  socketsPerAddress: count.min(1).default(2000),
  logLevel: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['silent', 'error', 'warn', 'info', 'debug']))
    .default('info'),
});
export type Settings = z.infer<typeof settingsSchema>;

export const VARIABLES: Record<keyof Settings, string> = {
  port: 'PORT',
  host: 'LANTERNFALL_HOST',
  data: 'LANTERNFALL_DATA',
  databaseUrl: 'DATABASE_URL',
  redisUrl: 'REDIS_URL',
  publicAddress: 'LANTERNFALL_PUBLIC_ADDRESS',
  operatorToken: 'LANTERNFALL_OPERATOR_TOKEN',
  trustedProxies: 'LANTERNFALL_TRUSTED_PROXIES',
  maxRooms: 'LANTERNFALL_MAX_ROOMS',
  socketsPerAddress: 'LANTERNFALL_SOCKETS_PER_ADDRESS',
  logLevel: 'LANTERNFALL_LOG_LEVEL',
};

/** A flag overrides its environment variable, and an empty variable counts as unset. Errors never quote a value. */
export function readSettings(flags: Partial<Record<keyof Settings, unknown>>, env = process.env): Settings {
  const settings: Record<string, unknown> = {};
  for (const [name, variable] of Object.entries(VARIABLES) as [keyof Settings, string][]) {
    const value = parse<unknown>(
      settingsSchema.shape[name],
      flags[name] ?? (env[variable]?.trim() || undefined),
    );
    if (value instanceof Refusal)
      throw new Error(`${flags[name] === undefined ? variable : flagOf(name)}: ${value.message}`);
    settings[name] = value;
  }
  return checkCluster(settings as Settings);
}

function checkCluster(settings: Settings): Settings {
  if (settings.redisUrl && !settings.databaseUrl)
    throw new Error('REDIS_URL: a cluster also needs DATABASE_URL, because processes cannot share SQLite.');
  if (settings.redisUrl && !settings.publicAddress)
    throw new Error(
      'REDIS_URL: a cluster also needs LANTERNFALL_PUBLIC_ADDRESS, where players reach this process.',
    );
  return settings;
}

function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
