import { z } from 'zod';
import { parse, Refusal } from '../game/refusal.ts';
import { simulateBricks } from './bricks.ts';
import { simulateMatch3 } from './match3.ts';

/** The simulator for each game. Each validates the rest of the request itself. */
const GAMES = { match3: simulateMatch3, bricks: simulateBricks } satisfies Record<
  string,
  (request: unknown) => object | Refusal
>;

const envelopeSchema = z.looseObject(
  { game: z.enum(Object.keys(GAMES) as (keyof typeof GAMES)[]).default('match3') },
  'A request is one JSON object on one line.',
);

/** Answers one `simulate` request. The request and the answer are each one line of JSON, with no line break. */
export function answerLine(line: string): string {
  const answer = answerRequest(line);
  return answer instanceof Refusal ? refusalLine(answer) : JSON.stringify(answer);
}

export function refusalLine({ code, message }: Refusal): string {
  return JSON.stringify({ error: { code, message } });
}

function answerRequest(line: string): object | Refusal {
  let data: unknown;
  try {
    data = JSON.parse(line);
  } catch (error) {
    return new Refusal(
      'bad_request',
      `A request is one JSON object on one line. ${(error as Error).message}`,
    );
  }
  const envelope = parse(envelopeSchema, data);
  if (envelope instanceof Refusal) return envelope;
  const { game, ...request } = envelope;
  return GAMES[game](request);
}
