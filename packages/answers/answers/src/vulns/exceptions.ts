// A person's decision to leave a finding out, from the config or from `osv-scanner.toml`.
import { ACTIONS, type Flaw } from '@codegenie/advisories';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { posix } from 'node:path';
import type { Subject } from './subject';

/** It holds where all of its conditions do. */
export interface Exception {
  /** Or any alias of it. */
  readonly id?: string;
  readonly package?: string;
  /** A regular expression for the whole of the package's name. */
  readonly pattern?: string;
  readonly version?: string;
  readonly ecosystem?: string;
  /** osv-scanner's word for a scope. */
  readonly group?: string;
  /** Only for the files directly in this folder. */
  readonly folder?: string;
  readonly reason: string | null;
  /** The first day on which it no longer holds. */
  readonly expires?: string;
  /** One of OpenVEX's, where the decision is that the flaw has no effect here. */
  readonly justification?: string;
  readonly file: string;
  readonly line: number;
}

const SCOPES_BY_GROUP = new Map([
  ['dev', 'dev'],
  ['test', 'dev'],
  ['optional', 'optional'],
]);

export function hasExpired({ expires }: Exception, now: Date): boolean {
  return expires !== undefined && expires.slice(0, 10) <= now.toISOString().slice(0, 10);
}

function isNamed({ ecosystem, name }: Subject, typed: string): boolean {
  if (ecosystem === ACTIONS) return name.toLowerCase() === typed.toLowerCase();
  const rules = ecosystemOf(ecosystem);
  return rules.canonicalName(name) === rules.canonicalName(typed);
}

export function isCalled({ id, aliases }: Pick<Flaw, 'id' | 'aliases'>, typed: string): boolean {
  return [id, ...aliases].some((one) => one.toUpperCase() === typed.toUpperCase());
}

type Matcher = (pattern: string, name: string) => boolean;

/** A repository's pattern runs in linear time. One that is not valid matches nothing. */
async function patternMatcher(): Promise<Matcher> {
  const { RE2JS } = await import('re2js');
  return (pattern, name) => {
    try {
      return RE2JS.matches(pattern, name);
    } catch {
      return false;
    }
  };
}

/** A function from a finding to the exceptions that are about it, expired or not. */
export async function exceptionFinder(
  exceptions: readonly Exception[],
): Promise<(subject: Subject, flaw: Flaw) => Exception[]> {
  const matches = exceptions.some(({ pattern }) => pattern) ? await patternMatcher() : undefined;
  const bare = (version: string | null): string | undefined => version?.replace(/^v/, '');
  return (subject, flaw) =>
    exceptions.filter(
      ({ id, package: name, pattern, version, ecosystem, group, folder }) =>
        (id === undefined || isCalled(flaw, id)) &&
        (folder === undefined || folder === posix.dirname(subject.file)) &&
        (ecosystem === undefined || ecosystem === subject.ecosystem) &&
        (name === undefined || isNamed(subject, name)) &&
        (pattern === undefined || matches?.(pattern, subject.name) === true) &&
        (version === undefined || bare(version) === bare(subject.version)) &&
        (group === undefined || SCOPES_BY_GROUP.get(group) === subject.scope),
    );
}
