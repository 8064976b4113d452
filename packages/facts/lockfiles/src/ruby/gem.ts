import type { Scope } from '../model';
import { literalOf, literalsOf, type Call } from './calls';

export type Gem = {
  readonly name: string;
  /** Its requirements, joined by commas. Null if there are none, or code works them out. */
  readonly range: string | null;
  readonly scope: Scope;
  readonly isConditional: boolean;
  readonly line: number;
};

/** The gem in `gem 'name', '>= 1'` or `add_dependency 'name', ['>= 1', '< 2']`. */
export function gemOf({ positional, isConditional, line }: Call, scope: Scope): Gem | undefined {
  const name = literalOf(positional[0]);
  if (name === undefined || !/^[\w.-]+$/.test(name)) return undefined;
  const requirements = literalsOf(positional.slice(1));
  const range =
    requirements.length === 0 || requirements.includes(undefined) ? null : requirements.join(', ');
  return { name, range, scope, isConditional, line };
}
