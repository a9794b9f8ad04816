import { pipeline } from 'node:stream/promises';
import { Refusal } from '../../shared/game/refusal.ts';
import { answerLine, refusalLine } from '../../shared/simulate/answer.ts';

const MAX_LINE_LENGTH = 1_000_000;
const TOO_LONG = new Refusal('bad_request', `The line is longer than ${MAX_LINE_LENGTH} characters.`);

/** Answers each line of standard input on standard output, until either one closes. */
export async function simulate(): Promise<void> {
  if (process.stdin.isTTY) console.error('Type one request a line, such as {"board": "R R G/G B R/B Y P"}');
  try {
    await pipeline(process.stdin.setEncoding('utf8'), readLines, answerLines, process.stdout);
  } catch (error) {
    // A reader such as `head` may leave early, which is no failure.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

/** Unlike `readline`, this refuses an overlong line as soon as it passes the limit, and drops the rest of it. */
async function* readLines(chunks: AsyncIterable<string>): AsyncGenerator<string | Refusal> {
  let line = '';
  let dropping = false;
  for await (const chunk of chunks) {
    for (const [index, piece] of chunk.split(/[\r\n]/).entries()) {
      if (index > 0) {
        yield line;
        line = '';
        dropping = false;
      }
      if (!dropping) line += piece;
      if (line.length > MAX_LINE_LENGTH) {
        yield TOO_LONG;
        line = '';
        dropping = true;
      }
    }
  }
  yield line;
}

async function* answerLines(lines: AsyncIterable<string | Refusal>): AsyncGenerator<string> {
  for await (const line of lines) {
    if (line instanceof Refusal) yield `${refusalLine(line)}\n`;
    else if (line.trim() !== '') yield `${answerLine(line.trim())}\n`;
  }
}
