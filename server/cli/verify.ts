import { createReadStream } from 'node:fs';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Refused } from '../../shared/protocol/messages.ts';
import { MAX_REPLAY_BYTES, type Replay, TOO_LARGE } from '../../shared/replay/format.ts';
import { checkReplay } from '../../shared/replay/verify.ts';

const TIMEOUT_MS = 15_000;

export async function verify(sources: string[], { json }: { json?: boolean }): Promise<void> {
  const reports: object[] = [];
  let failed = 0;
  for (const source of sources) {
    const replay = await check(source);
    if (replay instanceof Refusal) {
      failed++;
      reports.push({ source, ok: false, error: replay });
      console.error(printable(`${source}: FAILED. ${replay.message}`));
    } else {
      reports.push({ source, ok: true, id: replay.id, mode: replay.mode, result: replay.result });
      if (!json) console.log(printable(`${source}: verified. ${describe(replay)}`));
    }
  }
  if (json) console.log(JSON.stringify({ verified: sources.length - failed, failed, replays: reports }));
  if (failed > 0) process.exitCode = 1;
}

async function check(source: string): Promise<Replay | Refusal> {
  const text = await read(source).catch(
    (error: Error & { cause?: Error }) =>
      new Refusal('unreadable', `It cannot be read: ${error.cause?.message || error.message}`),
  );
  const checked = checkReplay(text);
  return checked instanceof Refusal ? checked : checked.replay;
}

async function read(source: string): Promise<string | Refusal> {
  if (!/^https?:\/\//i.test(source)) return readBounded(createReadStream(source));

  // People share the link to a replay's page, so that leads to its file.
  const url = new URL(source);
  url.pathname = url.pathname.replace(/\/replay\/(\w+)\/?$/, '/api/matches/$1/replay');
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

/** A file's names are a stranger's text, and must not steer the terminal. */
function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ');
}
