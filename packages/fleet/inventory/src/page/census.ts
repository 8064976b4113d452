import type { Repository } from '@codegenie/fleet';
import { canonical } from '../find/names';
import { readFacts, type Problem } from '../problems';
import { allRows } from '../row-lines';
import { KINDS, type Row } from '../rows';

/** How many repositories are named for each version. `find` lists the rest. */
const NAMED = 5;

/** A count of repositories, which are added in turn. */
export interface Users {
  count: number;
  last: string;
  readonly names: string[];
}

/** One package, runtime, image or language across the fleet. */
export interface Usage extends Pick<Row, 'kind' | 'name' | 'ecosystem'> {
  readonly users: Users;
  readonly versions: Map<string, Users>;
  size: number;
  isDirect: boolean;
}

export interface Census {
  readonly usages: readonly Usage[];
  /** For each repository that has facts, when they were gathered. */
  readonly gatheredAt: readonly string[];
  readonly problems: readonly Problem[];
}

const SHOWN = KINDS.filter((kind) => !['action', 'framework', 'owner', 'path'].includes(kind));

function nobody(): Users {
  return { count: 0, last: '', names: [] };
}

function add(users: Users, repository: string): Users {
  if (users.last === repository) return users;
  users.last = repository;
  users.count += 1;
  if (users.names.length < NAMED) users.names.push(repository);
  return users;
}

function count(usages: Map<string, Usage>, row: Row, repository: string): void {
  const { kind, name, ecosystem } = row;
  const key = `${ecosystem ?? kind} ${canonical(name, row)}`;
  let usage = usages.get(key);
  if (!usage) {
    usage = {
      kind,
      name,
      ecosystem,
      users: nobody(),
      versions: new Map(),
      size: 0,
      isDirect: false,
    };
    usages.set(key, usage);
  }
  const version = row.version ?? row.range ?? row.digest?.slice(0, 19) ?? 'not given';
  usage.versions.set(version, add(usage.versions.get(version) ?? nobody(), repository));
  add(usage.users, repository);
  usage.size += row.size ?? 0;
  usage.isDirect ||= row.direct === true;
}

/** Counts the `main` rows of every repository, holding one entry at a time. */
export function takeCensus(store: string, repositories: readonly Repository[]): Census {
  const usages = new Map<string, Usage>();
  const gatheredAt: string[] = [];
  const problems: Problem[] = [];
  for (const repository of repositories) {
    const reading = readFacts(store, repository, SHOWN, (lines) => [...allRows(lines)]);
    problems.push(...reading.problems);
    if (!reading.facts) continue;
    gatheredAt.push(reading.facts.header.gathered_at);
    for (const row of reading.facts.value)
      if (row.role === 'main' && SHOWN.includes(row.kind)) count(usages, row, repository.name);
  }
  return { usages: [...usages.values()], gatheredAt: gatheredAt.sort(), problems };
}
