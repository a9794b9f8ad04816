import { readFileSync } from 'node:fs';
import { Random } from '../../../shared/game/random.ts';
import { packSteps } from '../../../shared/match3/move-steps.ts';
import { parseBoard, unpackTiles } from '../../../shared/match3/notation.ts';
import { playMove } from '../../../shared/match3/resolution.ts';
import { swapRules } from '../../../shared/modes/swap-board.ts';
import { joinBare } from '../../support/bare.ts';
import { useServer } from '../../support/server.ts';
import { until } from '../../support/until.ts';

const { visitors } = useServer();
const manual = readFileSync('docs/protocol.md', 'utf8');

test("the manual's frame resigns a game with no SDK, and gets the manual's reply", async () => {
  const [request, reply] = manual.match(/(?<=`)\w\w( \w\w)+(?=`)/g).map((hex) => hex.replaceAll(' ', ''));
  const { host } = await visitors.match();
  const { socket, frames } = await joinBare(host);
  socket.send(Buffer.from(request, 'hex'));
  expect((await until(() => frames.find(([kind]) => kind === 22))).toString('hex')).toBe(reply);
  expect((await until(() => host.result)).winner).toBe(1);
  socket.close();
});

test("the manual's move steps are what the engine writes for that move", () => {
  const board = parseBoard('R R G / B Y R / Y P O');
  const rules = swapRules({ level: 1, colours: 6 });
  const { move, steps } = playMove(
    board,
    { from: [1, 2], to: [0, 2] },
    rules,
    new Random('manual', 'refills'),
  );
  const text = packSteps({
    move,
    steps: [{ ...steps[0], refills: unpackTiles('GYB') }],
    shuffled: false,
  });
  expect(manual).toContain(`\`${text}\``);
});
