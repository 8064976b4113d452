import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { WITHHELD } from './settings';

const BASE = 'PATH HOME USER LOGNAME SHELL TERM TMPDIR LANG LANGUAGE LC_ALL LC_CTYPE TZ'.split(' ');

/** The base variables and the `listed` ones, and nothing else. */
export function allowedEnvironment(inherited: Environment, listed: readonly string[]): Environment {
  const names = [...BASE, ...listed].filter(
    (name) => inherited[name] !== undefined && !WITHHELD.includes(name),
  );
  const copy = listed.find(
    (name) =>
      inherited[name] && WITHHELD.some((withheld) => inherited[withheld] === inherited[name]),
  );
  if (copy !== undefined)
    throw new CodegenieError(
      'CONFIG_BAD_VALUE',
      `${copy} holds your own GitHub token or SSH agent`,
      'give it a separate token that cannot push',
    );
  return Object.fromEntries(names.map((name) => [name, inherited[name]]));
}
