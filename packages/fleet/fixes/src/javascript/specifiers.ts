import { isRange, satisfies } from '@codegenie/versions';
import { defaultRules } from '../plan/rules';
import type { Rules } from '../recipe';

/** `npm:leaf@^1.0.0` is an alias, and Yarn also writes `npm:^1.0.0`. `prefix` is all before the range. */
export function splitAlias(specifier: string): { prefix: string; name?: string; range: string } {
  const [prefix = '', name] = /^npm:(?:((?:@[^@/]+\/)?[^@/]+)@)?/.exec(specifier) ?? [];
  return { prefix, ...(name !== undefined && { name }), range: specifier.slice(prefix.length) };
}

/** `@scope/name@range` as its name and its range. */
export function splitDescriptor(descriptor: string): [name: string, range: string] {
  const at = descriptor.indexOf('@', 1);
  return at < 0 ? [descriptor, ''] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

export function allows(specifier: string, version: string): boolean {
  const { range } = splitAlias(specifier);
  // A tag such as `latest` is met by whatever is locked.
  return isRange('npm', range)
    ? satisfies('npm', version, range) === true
    : /^[\w.-]*$/.test(range);
}

function raise(specifier: string, version: string): string | undefined {
  const { prefix, range } = splitAlias(specifier);
  if (!isRange('npm', range)) return undefined;
  if (range.includes('||')) return `${specifier} || ^${version}`;
  const isWhole = /^[^x*]*\d+\.\d+\.\d+\S*$|^[\^~]/i.test(range);
  const isMinor = /^v?\d+\.\d+(?:\.[x*])?$/i.test(range);
  return (
    prefix +
    ((isWhole ? defaultRules('npm').raise(range, version) : undefined) ??
      `${isMinor ? '~' : '^'}${version}`)
  );
}

export const RULES: Partial<Rules> = { allows, raise };
