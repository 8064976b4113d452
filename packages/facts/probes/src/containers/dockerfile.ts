import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { textReader } from '@codegenie/probe-kit';
import { parseImage } from '../images';
import { declare, expand, type BuildArgs } from './build-args';
import type { Dockerfile, Stage } from './facts';
import { apply, inherit, toFinal, type ImageConfig } from './final-image';
import { installsOf } from './installs';
import { instructionsOf, unquoted, wordsOf, type Instruction } from './instructions';

function stageOf(
  { rest, line }: Instruction,
  args: BuildArgs,
  named: ReadonlyMap<string, number>,
): Stage | undefined {
  const [written, as, name] = wordsOf(rest).filter((word) => !word.startsWith('--'));
  if (written === undefined) return undefined;
  const base = expand(unquoted(written), args);
  const fromStage = named.get(base.toLowerCase()) ?? null;
  return {
    name: as?.toUpperCase() === 'AS' ? (name ?? null) : null,
    base,
    base_as_written: written,
    from_stage: fromStage,
    image: fromStage === null && base !== 'scratch' ? parseImage(base) : null,
    line,
  };
}

/** A name without one is a stage's, or that of a context which the build is given. */
const IMAGE_MARK = /[/:@]/;

function sourceImagesOf({ keyword, rest }: Instruction, args: BuildArgs): string[] {
  if (keyword !== 'COPY' && keyword !== 'RUN') return [];
  const options = /^(?:--\S+\s+)*/.exec(rest)?.[0] ?? '';
  return Array.from(options.matchAll(/(?:--|[=,])from=([^\s,]+)/g), ([, from = '']) =>
    expand(unquoted(from), args),
  ).filter((from) => IMAGE_MARK.test(from));
}

/** `baseArgs` are the defaults that its `FROM` lines use. They are no facts of their own. */
export type ReadDockerfile = Dockerfile & { baseArgs: [name: string, value: string][] };

function build(instructions: readonly Instruction[]): Result<ReadDockerfile, ReadProblem> {
  const stages: Stage[] = [];
  const configs: ImageConfig[] = [];
  const args = new Map<string, string>();
  const named = new Map<string, number>();
  for (const instruction of instructions) {
    const current = configs.at(-1);
    if (instruction.keyword === 'FROM') {
      const stage = stageOf(instruction, args, named);
      if (!stage)
        return err({ code: 'BAD_SYNTAX', message: 'FROM names no image', line: instruction.line });
      if (stage.name !== null) named.set(stage.name.toLowerCase(), stages.length);
      stages.push(stage);
      configs.push(inherit(configs[stage.from_stage ?? -1]));
    } else if (current) apply(current, instruction);
    else if (instruction.keyword === 'ARG') declare(instruction.rest, args);
  }
  const last = configs.at(-1);
  const copied = instructions.flatMap((one) =>
    sourceImagesOf(one, args).map((image) => ({ image, line: one.line })),
  );
  const installs = instructions.flatMap(installsOf);
  if (last)
    return ok({
      stages,
      baseArgs: [...args].filter(([name, value]) =>
        stages.some((one) => one.base_as_written.includes(name) && one.base.includes(value)),
      ),
      final: toFinal(last),
      ...(copied.length > 0 && { copies_from: copied }),
      ...(installs.length > 0 && { installs }),
    });
  return err(
    instructions.length === 0
      ? { code: 'EMPTY_FILE', message: 'the file is empty' }
      : { code: 'BAD_SYNTAX', message: 'there is no FROM instruction' },
  );
}

function parse(text: string): ReturnType<typeof build> {
  const instructions = instructionsOf(text);
  return instructions.ok ? build(instructions.value) : instructions;
}

/** Python's `from a import b` is no `FROM`. */
function opensLikeDockerfile(text: string): boolean {
  const first = /^[ \t]*([^\s#].*)/m.exec(text)?.[1] ?? '';
  return /^(?:ARG|FROM)\s/i.test(first) && !/\simport\b/.test(first);
}

export const dockerfile = textReader('dockerfile', parse);

/** Null for a file that only has the name of one. */
export const possibleDockerfile = textReader<ReadDockerfile | null>(
  'possible-dockerfile',
  (text) => (opensLikeDockerfile(text) ? parse(text) : ok(null)),
);
