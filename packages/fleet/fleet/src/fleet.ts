import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { dirname, join } from 'node:path';
import { absolutePath, placesIn, type Places } from './places';
import { parsePolicy, type Filter, type Policy } from './policy';
import { decodeList, parseList, type BadLine } from './repos/list';
import { resolveEntries, type Repository, type Surroundings } from './repos/repository';
import { checkRuleNames, filterNamed, select } from './repos/select';
import { readUserFile } from './user-file';

export interface SetupOptions {
  readonly env: Environment;
  /** In place of `repos.txt`, `fleet.yaml` and `code_root`. */
  readonly repos?: string;
  readonly config?: string;
  readonly codeRoot?: string;
}

/** The user's settings, before the list is read. */
export interface Setup {
  readonly places: Places;
  readonly policy: Policy;
  readonly listPath: string;
  readonly surroundings: Surroundings;
}

export interface Selection {
  /** The name of a filter in `fleet.yaml`. */
  readonly filter?: string;
  /** Each of these that is given replaces that part of the filter. */
  readonly repo?: readonly string[];
  readonly author?: readonly string[];
  /** The list's content, in place of its file. */
  readonly list?: Uint8Array;
}

export interface Fleet extends Setup {
  /** Those that were selected, in the list's order. */
  readonly repositories: readonly Repository[];
  /** The folder of every listed repository that has one, selected or not. */
  readonly clones: readonly string[];
  readonly badLines: readonly BadLine[];
  readonly filter: Filter;
  /** What looks like a slip in the settings, and may not be one. */
  readonly doubts: readonly string[];
}

export function loadSetup({ env, repos, config, codeRoot }: SetupOptions): Setup {
  const places = placesIn(env);
  const fromHere = (path: string): string => absolutePath(path, '.', places.home);
  const policyPath = fromHere(config ?? join(places.config, 'fleet.yaml'));
  const content = readUserFile(policyPath);
  if (!content && config !== undefined)
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `there is no file ${policyPath}`,
      'correct --config',
    );
  const policy = parsePolicy(content ?? '', policyPath);
  const listPath = fromHere(repos ?? join(places.config, 'repos.txt'));
  const surroundings = {
    home: places.home,
    listFolder: dirname(listPath),
    codeRoot: absolutePath(
      codeRoot === undefined ? policy.code_root : fromHere(codeRoot),
      dirname(policyPath),
      places.home,
    ),
    githubHost: policy.github_host ?? (env.GH_HOST?.toLowerCase() || 'github.com'),
  };
  return { places, policy, listPath, surroundings };
}

export function loadFleet(setup: Setup, selection: Selection = {}): Fleet {
  const content = selection.list ?? readUserFile(setup.listPath);
  if (!content) {
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `there is no list of repositories at ${setup.listPath}`,
      'write one with "codegenie-fleet init <folder of clones>"',
    );
  }
  const { entries, badLines } = parseList(
    decodeList(content, selection.list ? 'the list' : setup.listPath),
  );
  const filter = { ...filterNamed(setup.policy, selection.filter) };
  for (const part of ['repo', 'author'] as const) {
    const given = selection[part] ?? [];
    if (given.length > 0) filter[part] = [...given];
  }
  const all = resolveEntries(entries, setup.surroundings);
  const doubts = checkRuleNames(setup.policy, all);
  const clones = all.flatMap(({ clone }) => clone ?? []);
  return { ...setup, repositories: select(all, filter), clones, badLines, filter, doubts };
}
