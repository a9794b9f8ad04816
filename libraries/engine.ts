// `lanternfall/engine`. Each export is public API, and is listed in docs/libraries.md.

export { Match } from '../shared/game/match.ts';
export { Random } from '../shared/game/random.ts';
export { Refusal } from '../shared/game/refusal.ts';
export type { Entry } from '../shared/game/entry.ts';
export type { Setup } from '../shared/game/match.ts';
export type { Mode, Skill, View } from '../shared/game/mode.ts';
export type { Result } from '../shared/game/result.ts';

export { bricksSolo } from '../shared/modes/bricks-solo.ts';
export { bricksVersus } from '../shared/modes/bricks-versus.ts';
export { campaign } from '../shared/modes/campaign.ts';
export { clash, clashRules } from '../shared/modes/clash.ts';
export { duel, earnsExtraMove } from '../shared/modes/duel.ts';
export { race } from '../shared/modes/race.ts';
export { findMode, MODES } from '../shared/modes/registry.ts';
export { swapRules } from '../shared/modes/swap-board.ts';
export type { BricksView } from '../shared/modes/bricks-common.ts';
export type { CampaignSettings, CampaignView } from '../shared/modes/campaign.ts';
export type { ClashSettings, ClashView } from '../shared/modes/clash.ts';
export type { DuelSettings, DuelView } from '../shared/modes/duel.ts';
export type { RaceSettings, RaceView } from '../shared/modes/race.ts';

export { cellAt, cloneBoard, positionOf } from '../shared/match3/board.ts';
export { legalMoves } from '../shared/match3/moves.ts';
export { makeBoardText, parseBoard, unpackBoard } from '../shared/match3/notation.ts';
export { playMove } from '../shared/match3/resolution.ts';
export { colourOf, COLOURS, counterOf, Kind, kindOf } from '../shared/match3/tiles.ts';
export type { Board } from '../shared/match3/board.ts';
export type { Move } from '../shared/match3/moves.ts';
export type { MoveOutcome } from '../shared/match3/resolution.ts';
export type { Rules } from '../shared/match3/rules.ts';
export type { Shift } from '../shared/match3/shifts.ts';
export type { Swap } from '../shared/match3/swaps.ts';

export { chooseMove } from '../shared/bots/match3.ts';
export { selfplay } from '../shared/bots/selfplay.ts';

export { parseReplay } from '../shared/replay/format.ts';
export { checkReplay, verifyReplay } from '../shared/replay/verify.ts';
export type { Replay } from '../shared/replay/format.ts';
