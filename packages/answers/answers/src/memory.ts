// Keeps facts and answers between the questions of a server. Each question first checks the files,
// and any change drops all that is kept, so that the cache on disk decides what has to run again.
import { CodegenieError } from '@codegenie/errors';
import { checkInputs, type InputCheck } from '@codegenie/gather';
import { gapsAbove } from './outside';
import { openRepository, type Repository } from './repository';

const MOST_ANSWERS = 64;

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

export function openMemory<Value>(
  folder: string,
  options: Parameters<typeof openRepository>[1] = {},
): Memory<Value> {
  const facts = new Map<string, Known>();
  const answers = new Map<string, Value>();
  let checked: InputCheck | undefined;
  let above: string | undefined;

  function forget(): void {
    facts.clear();
    answers.clear();
  }

  async function check(): Promise<void> {
    checked = await checkInputs(folder, options, checked);
    const aboveNow = JSON.stringify(gapsAbove(checked.root));
    if (!checked.isUnchanged || aboveNow !== above) forget();
    above = aboveNow;
  }

  function remembering(repository: Repository, onUnrepeatable: () => void): Repository {
    /** The check covers HEAD, but any other ref can move without a change in the files. */
    function noting(ref: string): string {
      if (ref !== 'HEAD' && ref !== checked?.gitCommit) onUnrepeatable();
      return ref;
    }
    return {
      ...repository,
      changesSince: (ref) => repository.changesSince(noting(ref)),
      mergeBase: (ref, other) => repository.mergeBase(noting(ref), noting(other)),
      readCommitted: (ref, files) => repository.readCommitted(noting(ref), files),
      async know(probes, more = {}): Promise<Known> {
        if (more.ref !== undefined) noting(more.ref);
        const key = more.ref === undefined ? probes.toSorted().join() : undefined;
        const kept = key === undefined ? undefined : facts.get(key);
        if (kept) return kept;
        const known = await repository.know(probes, more);
        if (!isRepeatable(known)) {
          onUnrepeatable();
          return known;
        }
        if (key === undefined) return known;
        const shared = sharingFacts(known, facts.values());
        facts.set(key, shared);
        return shared;
      },
    };
  }

  return {
    async answer(question, work, signal): Promise<Value> {
      signal?.throwIfAborted();
      const repository = openRepository(folder, { ...options, signal });
      if (options.cache === false) return work(repository);
      await check();
      signal?.throwIfAborted();
      const kept = answers.get(question);
      if (kept !== undefined) return kept;
      let mayKeep = true;
      try {
        const value = await work(remembering(repository, () => (mayKeep = false)));
        if (mayKeep) answers.set(question, value);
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
