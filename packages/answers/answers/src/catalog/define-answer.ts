// The one description of an answer, from which its command, its JSON and its MCP tool all come.
// Like a probe's, it is plain data and a lazy import, so that listing answers loads none of their code.
import type { Section } from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { Repository } from '../repository';
import { checkInput } from './check-input';
import type { Inputs, ValuesOf } from './input';

/** Tables of repository text, or a finished document. */
export type Description = readonly Section[] | string;

/** What an answer's code is given. */
export interface Context extends Omit<Repository, 'know' | 'relativePathOf'> {
  /** The facts that the answer `needs`, or those of other `probes`; of the work tree, or of a `ref`. */
  know(
    options?: Parameters<Repository['know']>[1] & { readonly probes?: readonly string[] },
  ): ReturnType<Repository['know']>;
}

/** The module that `load` imports. */
interface Code<Values, Result> {
  /** Its result is what `--json` prints. */
  ask(context: Context, input: Values): Promise<Result>;
  describe(result: Result, input: Values): Description;
  /** What a command says on stderr, beside the gaps, where its output is for a machine. */
  notesOn?(result: Result, input: Values): string[];
}

interface Descriptor<Shape extends Inputs> {
  /** Of the command and of the tool. */
  readonly name: string;
  /** One line for `--help`. */
  readonly description: string;
  readonly details?: string;
  /** `$0` stands for the program. */
  readonly examples: readonly (readonly [purpose: string, line: string])[];
  /** Tells an agent when to call it. Without this, the answer is no MCP tool. */
  readonly toolDescription?: string;
  readonly input: Shape;
  /** The probes that it is made from. With none, all run. */
  readonly needs: readonly string[];
  /** It calls `withAdvisories`, so its command takes `--advisories`. */
  readonly readsAdvisories?: true;
  /** Whether what `describe` gives has no room for gaps, which a command then prints on stderr. */
  isForMachines?(input: { readonly format?: unknown }): boolean;
}

export interface Answer<
  Shape extends Inputs = Inputs,
  Result extends object = object,
> extends Descriptor<Shape> {
  ask(repository: Repository, input: ValuesOf<Shape>): Promise<Result>;
  describe(result: Result, input: ValuesOf<Shape>): Promise<Description>;
  notesOn(result: Result, input: ValuesOf<Shape>): Promise<string[]>;
}

function withRelativePaths<Values extends Readonly<Record<string, unknown>>>(
  inputs: Inputs,
  given: Values,
  repository: Repository,
): Values {
  const relative = (typed: unknown): string => repository.relativePathOf(String(typed));
  const paths = Object.entries(given).flatMap(([name, value]): [string, unknown][] => {
    const type = value === undefined ? undefined : inputs[name]?.type;
    if (type === 'path') return [[name, relative(value)]];
    return type === 'paths' && Array.isArray(value) ? [[name, value.map(relative)]] : [];
  });
  return { ...given, ...Object.fromEntries(paths) };
}

export function defineAnswer<const Shape extends Inputs, Result extends object>({
  load,
  ...descriptor
}: Descriptor<Shape> & {
  readonly load: () => Promise<Code<ValuesOf<NoInfer<Shape>>, Result>>;
}): Answer<Shape, Result> {
  return {
    ...descriptor,
    async ask(repository, input): Promise<Result> {
      checkInput(descriptor.name, descriptor.input, input);
      const context: Context = {
        know: ({ probes = descriptor.needs, ...options } = {}) => repository.know(probes, options),
        changesSince: (ref) => repository.changesSince(ref),
        mergeBase: (ref, other) => repository.mergeBase(ref, other),
        readCommitted: (ref, files) => repository.readCommitted(ref, files),
        withAdvisories: (work) => repository.withAdvisories(work),
        advisoriesFolder: repository.advisoriesFolder,
      };
      const code = await load();
      const values = withRelativePaths(descriptor.input, input, repository);
      return code.ask(context, values).catch((error: unknown) => {
        // Another process collected a shard before it was opened. Asking again rebuilds it.
        if (error instanceof CodegenieError && error.code === 'CACHE_CHANGED')
          return code.ask(context, values);
        throw error;
      });
    },
    describe: async (result, input) => (await load()).describe(result, input),
    notesOn: async (result, input) => (await load()).notesOn?.(result, input) ?? [],
  };
}
