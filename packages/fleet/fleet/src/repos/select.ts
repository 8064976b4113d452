import { CodegenieError, nearest } from '@codegenie/errors';
import type { Filter, Policy } from '../policy';
import { remoteOf } from '@codegenie/remotes';
import type { Repository } from './repository';

/** The whole name, or its last steps, with `*` for any text within a step. */
function isNamed({ name, clone }: Repository, wanted: string): boolean {
  const source = wanted
    .replace(/\/+$/, '')
    .replace(/[$()+.?[\\\]^{|}]/g, '\\$&')
    .replace(/\*+/g, '[^/]*');
  return new RegExp(`(?:^|/)${source}$`, 'i').test(name) || clone === wanted;
}

export function filterNamed({ filters }: Policy, name: string | undefined): Filter {
  if (name === undefined) return {};
  const filter = Object.hasOwn(filters, name) ? filters[name] : undefined;
  if (filter) return filter;
  const guess = nearest(name, Object.keys(filters));
  throw new CodegenieError(
    'NOT_FOUND',
    `there is no filter "${name}"`,
    guess ? `did you mean "${guess}"?` : 'define it under "filters" in fleet.yaml',
  );
}

/** A name that matches nothing is an error, so that a slip cannot pass for a clean run. */
export function select(all: readonly Repository[], { repo, org }: Filter): readonly Repository[] {
  const unknown = repo?.find((wanted) => !all.some((one) => isNamed(one, wanted)));
  if (unknown !== undefined) {
    const guess = nearest(
      unknown,
      all.map(({ name }) => name),
    );
    throw new CodegenieError(
      'NOT_FOUND',
      `no listed repository is called "${unknown}"`,
      guess ? `did you mean "${guess}"?` : 'add it to repos.txt',
    );
  }
  const chosen = all
    .filter((one) => repo?.some((wanted) => isNamed(one, wanted)) ?? true)
    .filter((one) => org?.some((owner) => isNamed(one, `${owner}/*`)) ?? true);
  if (chosen.length > 0 || all.length === 0) return chosen;
  throw new CodegenieError('NOT_FOUND', 'the filter selects no repository', 'check its "org"');
}

/**
 * Keys of `repos` that seem meant for a listed repository, and name none. `merge_policy: never`
 * under one would guard nothing. A key that is merely near may be for another list, so it only warns.
 */
export function checkRuleNames({ repos }: Policy, all: readonly Repository[]): string[] {
  const names = all.map(({ name }) => name);
  const strays = Object.keys(repos).filter(
    (key) => !names.some((name) => name.toLowerCase() === key.toLowerCase()),
  );
  return strays.flatMap((key) => {
    const meant = all.find((one) => isNamed(one, remoteOf(key)?.path ?? key.replace(/\.git$/, '')));
    if (meant)
      throw new CodegenieError(
        'BAD_USAGE',
        `"${key}" under "repos" in fleet.yaml is not a repository's full name`,
        `write "${meant.name}", and a key for each repository`,
      );
    const guess = nearest(key, names);
    return guess
      ? [`fleet.yaml has rules for "${key}", which is not listed; did you mean "${guess}"?`]
      : [];
  });
}
