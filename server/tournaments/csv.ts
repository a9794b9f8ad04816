import { stringify } from 'csv-stringify/sync';
import type { PublicTournament } from '../../shared/tournaments/public-tournament.ts';

/** Matches a name that a spreadsheet would read as a formula, a number, a date, a boolean or an error. */
const LOOKS_LIKE_A_VALUE =
  /^[^\p{L}]|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\P{L}*\d/iu;

export function standingsCsv({ standings, entrants }: PublicTournament): string {
  const rows = standings.map(({ player, ...standing }) => {
    const { name, bot, seed, status } = entrants[player];
    const text = LOOKS_LIKE_A_VALUE.test(name) ? `'${name}` : name;
    return { ...standing, name: text, bot: bot ? 'yes' : 'no', seed, status };
  });
  return stringify(rows, {
    bom: true,
    header: true,
    columns: [
      'rank',
      'name',
      'points',
      'buchholz',
      'wins',
      'draws',
      'losses',
      'byes',
      'seed',
      'bot',
      'status',
    ],
    quoted_string: true,
    record_delimiter: 'windows',
  });
}
