import { createReadStream } from 'node:fs';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Refused } from '../../shared/protocol/messages.ts';
import { compareWithStored } from '../../shared/replay/compare.ts';
import { MAX_REPLAY_BYTES, type Replay, TOO_LARGE } from '../../shared/replay/format.ts';
import { checkReplay } from '../../shared/replay/verify.ts';
import { readUrl } from './game-flags.ts';

const TIMEOUT_MS = 15_000;
const REPLAY_PAGE = /\/replay\/(\w+)\/?$/;
const REPLAY_FILE = /\/api\/matches\/(\w+)\/replay\/?$/;

export interface VerifyFlags {
  /** The server to compare each replay with. */
  url?: string;
  json?: boolean;
}

/** A replay is `consistent` if its inputs give its result, and `verified` if a server also has that match stored. */
interface Passed {
  replay: Replay;
  verdict: 'verified' | 'consistent';
}

export async function verify(sources: string[], { url, json }: VerifyFlags): Promise<void> {
  const server = url === undefined ? undefined : readUrl(url);
  const reports: { source: string; ok: boolean; verdict?: Passed['verdict']; [detail: string]: unknown }[] =
    [];
  for (const source of sources) {
    const passed = await check(source, server);
    if (passed instanceof Refusal) {
      reports.push({ source, ok: false, error: passed });
      console.error(printable(`${source}: FAILED. ${passed.message}`));
    } else {
      const { replay, verdict } = passed;
      reports.push({ source, ok: true, id: replay.id, mode: replay.mode, result: replay.result, verdict });
      if (!json) console.log(printable(`${source}: ${verdict}. ${describe(replay)}`));
    }
  }
  const failed = reports.filter(({ ok }) => !ok).length;
  if (json) console.log(JSON.stringify({ verified: sources.length - failed, failed, replays: reports }));
  else if (reports.some(({ verdict }) => verdict === 'consistent'))
    console.log(
      'A file can be edited. To compare it with the stored match: lanternfall verify --url SERVER FILE',
    );
  if (failed > 0) process.exitCode = 1;
}

async function check(source: string, server: URL | undefined): Promise<Passed | Refusal> {
  const address = /^https?:\/\//i.test(source) ? URL.parse(source) : null;
  // People share the URL of a replay's page, so it is converted to the URL of the replay's file.
  if (address) address.pathname = address.pathname.replace(REPLAY_PAGE, '/api/matches/$1/replay');
  const replay = await load(address ?? source);
  if (replay instanceof Refusal) return replay;

  if (!server) {
    // Only a server's own replay URL shows that the match is stored there. Any other URL could serve an edited file.
    const fromItsServer = REPLAY_FILE.exec(address?.pathname ?? '')?.[1] === replay.id;
    return { replay, verdict: fromItsServer ? 'verified' : 'consistent' };
  }
  const path = `${server.pathname.replace(/\/?$/, '/')}api/matches/${encodeURIComponent(replay.id)}/replay`;
  const stored = await load(new URL(path, server));
  if (stored instanceof Refusal)
    return new Refusal(stored.code, `The server's copy could not be compared. ${stored.message}`);
  return compareWithStored(replay, stored) ?? { replay, verdict: 'verified' };
}

async function load(source: string | URL): Promise<Replay | Refusal> {
  const reading = source instanceof URL ? download(source) : readBounded(createReadStream(source));
  const checked = checkReplay(
    await reading.catch(
      (error: Error & { cause?: Error }) =>
        new Refusal('unreadable', `It cannot be read: ${error.cause?.message || error.message}`),
    ),
  );
  return checked instanceof Refusal ? checked : checked.replay;
}

async function download(url: URL): Promise<string | Refusal> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  const text = await readBounded((response.body ?? []) as AsyncIterable<Uint8Array>);
  if (response.ok || text instanceof Refusal) return text;
  const refused = response.headers.get('content-type')?.includes('json')
    ? (JSON.parse(text) as Partial<Refused>)
    : {};
  return new Refusal(
    refused.error?.code ?? 'unreadable',
    refused.error?.message ?? `The server answered ${response.status}.`,
  );
}

async function readBounded(stream: AsyncIterable<Uint8Array>): Promise<string | Refusal> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > MAX_REPLAY_BYTES) return TOO_LARGE;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function describe({ mode, players, result, inputs }: Replay): string {
  const names = players.map(({ name, bot }) => (bot ? `${name} (bot)` : name));
  const scores = names.map((name, seat) => `${name} ${result.scores[seat] ?? ''}`.trim()).join(', ');
  const outcome = result.winner === null ? 'no winner' : `${names[result.winner]} won`;
  return `${mode}, ${inputs.length} inputs: ${scores}; ${outcome} (${result.reason}).`;
}

/** Removes control characters, because the names in a replay are untrusted and could hold terminal escape codes. */
function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ');
}
