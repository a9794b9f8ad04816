import { type Mode, type Skill, SKILLS } from '../../shared/game/mode.ts';
import { parse, Refusal } from '../../shared/game/refusal.ts';
import { findMode } from '../../shared/modes/registry.ts';

export interface GameFlags {
  mode: string;
  options: string;
  json?: boolean;
}

/** The mode chosen on the command line, with its raw `--options` and the settings parsed from them. */
export interface ConfiguredMode {
  mode: Mode;
  options: Record<string, unknown>;
  settings: unknown;
}

/** Throws a refusal as an error, which ends the command. */
export function orThrow<T>(value: T | Refusal, prefix = ''): T {
  if (value instanceof Refusal) throw new Error(prefix + value.message);
  return value;
}

export function readGame(flags: GameFlags): ConfiguredMode {
  const mode = orThrow(findMode(flags.mode.trim().toLowerCase()));
  let options: Record<string, unknown>;
  try {
    options = JSON.parse(flags.options) as typeof options;
  } catch {
    throw new Error(`--options takes JSON, such as '{"level":31}'.`);
  }
  return { mode, options, settings: orThrow(parse(mode.options, options), '--options: ') };
}

export function readSkill(text: string): Skill {
  const skill = SKILLS.find((known) => known === text.trim().toLowerCase());
  if (!skill) throw new Error(`There is no bot "${text}". The bots are ${SKILLS.join(', ')}.`);
  return skill;
}

export function readUrl(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!url || !/^(http|ws)s?:$/.test(url.protocol))
    throw new Error(`"${text}" is not an http or https address.`);
  url.protocol = url.protocol.replace('ws', 'http');
  return url;
}
