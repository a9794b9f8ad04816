import { pipeline } from 'node:stream/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import { answerLine, refusalLine } from '../../shared/simulate/answer.ts';

const MAX_LINE_LENGTH = 1_000_000;
const TOO_LONG = new Refusal('bad_request', `The line is longer than ${MAX_LINE_LENGTH} characters.`);

type Line = string | Refusal;

/** Answers each line of standard input on standard output, until either one closes. */
export async function simulate(): Promise<void> {
  if (process.stdin.isTTY) console.error('Type one request a line, such as {"board": "R R G/G B R/B Y P"}');
  try {
    await pipeline(process.stdin.setEncoding('utf8'), readLines, answerLines, process.stdout);
  } catch (error) {
    // A reader such as `head` may close the pipe early, which is not an error.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

/**
 * Yields the lines that arrived together, so that one write answers them all. Unlike `readline`, it refuses an
 * overlong line as soon as it passes the limit, and drops the rest of it.
 */
async function* readLines(chunks: AsyncIterable<string>): AsyncGenerator<Line[]> {
  let line = '';
  let dropping = false;
  for await (const chunk of chunks) {
    const lines: Line[] = [];
    for (const [index, piece] of chunk.split(/[\r\n]/).entries()) {
      if (index > 0) {
        lines.push(line);
        line = '';
        dropping = false;
      }
      if (!dropping) line += piece;
      if (line.length > MAX_LINE_LENGTH) {
        lines.push(TOO_LONG);
        line = '';
        dropping = true;
      }
    }
    yield lines;
  }
  yield [line];
}

async function* answerLines(batches: AsyncIterable<Line[]>): AsyncGenerator<string> {
  for await (const lines of batches) yield lines.map(answer).join('');
}

function answer(line: Line): string {
  if (line instanceof Refusal) return `${refusalLine(line)}\n`;
  return line.trim() === '' ? '' : `${answerLine(line.trim())}\n`;
}
