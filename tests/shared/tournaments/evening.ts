import { orThrow } from '../../../server/cli/game-flags.ts';
import { Random } from '../../../shared/game/random.ts';
import { Refusal } from '../../../shared/game/refusal.ts';
import { dated, publicPart } from '../../../shared/tournaments/facts.ts';
import { factsFor } from '../../../shared/tournaments/orders.ts';
import { pairRound, seed } from '../../../shared/tournaments/rounds.ts';
import { parseSettings } from '../../../shared/tournaments/schemas.ts';
import { standingsOf } from '../../../shared/tournaments/standings.ts';
import { derive, phaseOf } from '../../../shared/tournaments/tournament.ts';

/** A tournament with no server. Players are `p0`, `p1`… and all have checked in. */
export class Evening {
  now = 0;
  bots = 0;

  constructor(players, settings = {}) {
    this.record = {
      settings: orThrow(parseSettings({ name: 'Cup', format: 'swiss', mode: 'duel', ...settings })),
      organiserId: 'host',
      facts: [],
      games: [],
    };
    for (let player = 0; player < players; player++)
      this.add({ type: 'joined', id: `p${player}` }, { type: 'checkedIn', player });
  }

  get actual() {
    const size = this.record.facts.length + this.record.games.length;
    if (this.derived?.size !== size) this.derived = { size, tournament: derive(this.record) };
    return this.derived.tournament;
  }

  get shown() {
    return derive(publicPart(this.record, this.now));
  }

  get phase() {
    return phaseOf(this.actual);
  }

  get round() {
    return this.actual.rounds.at(-1);
  }

  get standings() {
    return standingsOf(this.actual);
  }

  add(...facts) {
    this.record.facts.push(...dated(facts, this.record.settings, this.now));
  }

  /** Returns the refusal, if there is one. */
  order(callerId, order) {
    const facts = factsFor(this, callerId, order, () => `bot${this.bots++}`);
    return facts instanceof Refusal ? facts : this.add(...facts);
  }

  /** Pairs the next round. With a `lot`, seeding is a random draw. Without one, `p0` is the top seed, then `p1`… */
  pair(lot) {
    const { rounds, entrants } = this.actual;
    const ratings = new Map(lot ? [] : entrants.map(({ id }, player) => [id, -player]));
    if (rounds.length === 0) this.add(seed(this.actual, ratings, new Random(lot ?? '', 'seeding')));
    const boards = pairRound(this.actual).map((players, board) => ({
      players,
      tableId: players.includes(null) ? undefined : `${rounds.length}/${board}`,
    }));
    this.add({ type: 'paired', boards });
    return boards.map(({ players }) => players);
  }

  /** Each result is the winning seat, null for a draw, or `void`. */
  play(board, ...results) {
    const { games, settings, facts } = this.record;
    const { tableId } = facts.findLast(({ type }) => type === 'paired').boards[board];
    const publicAt = this.now + 1000 * settings.delaySeconds;
    for (const result of results) {
      const counts = result !== 'void';
      const end = { winner: counts ? result : null, counts, at: this.now, publicAt };
      games.push({ id: `game${games.length}`, tableId, shownAt: publicAt, end });
    }
    return this.round[board].decision;
  }
}
