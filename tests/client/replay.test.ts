import * as fc from 'fast-check';
import { Playback } from '../../client/feeds/replay.ts';
import { selfplay } from '../../shared/bots/selfplay.ts';
import { rebuildMatch } from '../../shared/game/match.ts';
import { bricksVersus } from '../../shared/modes/bricks-versus.ts';
import { race } from '../../shared/modes/race.ts';
import { setupOf } from '../../shared/replay/format.ts';

test.each([race, bricksVersus])(
  'seeking back and forth in $id shows the same as playing straight through',
  async (mode) => {
    const replay = selfplay(mode, mode.options.parse({}), ['medium', 'easy'], 'seek');
    const views = [];
    rebuildMatch(setupOf(replay), replay.inputs, (match) => views.push(match.view()));
    const playback = new Playback(replay, setupOf(replay), () => {});
    const seeks = fc.property(fc.nat(replay.inputs.length), (position) => {
      playback.seek(position);
      expect(playback.position).toBe(position);
      expect(JSON.stringify(playback.feed().view)).toBe(JSON.stringify(views[position]));
    });
    await fc.assert(seeks, { seed: 1, numRuns: 60, endOnFailure: true });
  },
);
