// Keeps facts and answers between the questions of a server. Each question first checks the files,
// and any change drops all that is kept, so that the cache on disk decides what has to run again.
import { advisoriesSignature } from '@codegenie/advisories';
import { CodegenieError } from '@codegenie/errors';
import { checkInputs, type Changes, type InputCheck } from '@codegenie/gather';
import { isDeepStrictEqual } from 'node:util';
import { gapsAbove } from './outside';
import { advisoriesFolderFor, openRepository, type Repository } from './repository';

const MOST_ANSWERS = 64;
const COMMIT_ID = /^[\da-f]{40,64}$/;

type Known = Awaited<ReturnType<Repository['know']>>;

export interface Memory<Value> {
  /**
   * What `work` makes of the current files. `question` has to name all else that this depends on.
   * Await one question before you ask the next.
   */
  answer(
    question: string,
    work: (repository: Repository) => Promise<Value>,
    signal?: AbortSignal,
  ): Promise<Value>;
}

/** A probe that failed, or asked not to be cached, may say something else the next time. */
function isRepeatable({ executions }: Known): boolean {
  return Object.values(executions).every((one) =>
    one.kind === 'skipped' ? one.key === undefined : one.blob !== undefined,
  );
}

/** Answers need overlapping probes. Equal facts become one object, so that they are held and indexed once. */
function sharingFacts(known: Known, others: Iterable<Known>): Known {
  const outputs = { ...known.outputs };
  for (const other of others) {
    for (const [probe, output] of Object.entries(other.outputs))
      if (known.executions[probe]?.key === other.executions[probe]?.key) outputs[probe] = output;
  }
  return { ...known, outputs };
}

/** What an answer rests on, besides that which the check of the files covers. */
interface Basis {
  isRepeatable: boolean;
  /** By ref. They also depend on git's own settings, so git is asked again. */
  readonly changes: Map<string, Changes>;
}

async function stillHolds({ changes }: Basis, repository: Repository): Promise<boolean> {
  for (const [ref, before] of changes)
    if (!isDeepStrictEqual(await repository.changesSince(ref), before)) return false;
  return true;
}

/** The repository, with its facts taken from `facts` where they can be, and its uses noted in `basis`. */
function remembering(repository: Repository, facts: Map<string, Known>, basis: Basis): Repository {
  /** The check covers HEAD, but a branch can move without a change in the files. */
  function noting(ref: string): string {
    basis.isRepeatable &&= ref === 'HEAD' || COMMIT_ID.test(ref);
    return ref;
  }
  return {
    ...repository,
    mergeBase: (ref, other) => repository.mergeBase(noting(ref), noting(other)),
    readCommitted: (ref, files) => repository.readCommitted(noting(ref), files),
    async changesSince(ref): Promise<Changes> {
      const changes = await repository.changesSince(ref);
      // No setting of git's bears on files that are, byte for byte, those of HEAD.
      const isAsCommitted = ref === 'HEAD' && changes.changed.length === 0 && !changes.hasConverted;
      if (!isAsCommitted) basis.changes.set(ref, changes);
      return changes;
    },
    async know(probes, more = {}): Promise<Known> {
      const key = probes.toSorted().join();
      const isOfWorkTree = more.ref === undefined;
      const kept = isOfWorkTree ? facts.get(key) : undefined;
      if (kept) return kept;
      if (more.ref !== undefined) noting(more.ref);
      const known = await repository.know(probes, more);
      basis.isRepeatable &&= isRepeatable(known);
      if (!isOfWorkTree || !isRepeatable(known)) return known;
      const shared = sharingFacts(known, facts.values());
      facts.set(key, shared);
      return shared;
    },
  };
}

export function openMemory<Value>(
  folder: string,
  options: Parameters<typeof openRepository>[1] = {},
): Memory<Value> {
  const facts = new Map<string, Known>();
  const answers = new Map<string, { value: Value; basis: Basis }>();
  let checked: InputCheck | undefined;
  let outside: string | undefined;

  function forget(): void {
    facts.clear();
    answers.clear();
  }

  async function check(moment: object): Promise<void> {
    checked = await checkInputs(folder, { ...options, moment }, checked);
    const outsideNow = JSON.stringify([
      gapsAbove(checked.root),
      advisoriesSignature(await advisoriesFolderFor(options)),
      // Exceptions expire, and advisories grow old, by the day.
      new Date().toISOString().slice(0, 10),
    ]);
    if (!checked.isUnchanged || outsideNow !== outside) forget();
    outside = outsideNow;
  }

  return {
    async answer(question, work, signal): Promise<Value> {
      signal?.throwIfAborted();
      const moment = {};
      const repository = openRepository(folder, { ...options, moment, signal });
      if (options.cache === false) return work(repository);
      await check(moment);
      const kept = answers.get(question);
      if (kept && (await stillHolds(kept.basis, repository))) return kept.value;
      signal?.throwIfAborted();
      const basis: Basis = { isRepeatable: true, changes: new Map() };
      try {
        const value = await work(remembering(repository, facts, basis));
        if (basis.isRepeatable) answers.set(question, { value, basis });
        const [oldest = question] = answers.keys();
        if (answers.size > MOST_ANSWERS) answers.delete(oldest);
        return value;
      } catch (error) {
        // Kept facts open their shards late, and another process may have collected one.
        if (!(error instanceof CodegenieError) || error.code !== 'CACHE_CHANGED') throw error;
        forget();
        return work(repository);
      }
    },
  };
}
