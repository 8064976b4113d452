import * as answers from '@codegenie/answers';
import * as z from 'zod';
import { inFolder, type Asking } from '../answering/asking';
import { findDiff } from '../answering/diff';
import { findImpact } from '../answering/impact';
import { findOutput } from '../answering/show';
import { linesOf } from './page';

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodRawShape;
  /** Takes arguments that fit `input`. */
  lines(asking: Asking, given: unknown): Promise<string[]>;
}

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  input: Shape,
  answer: (
    asking: Asking,
    given: z.infer<z.ZodObject<Shape>>,
  ) => Promise<readonly answers.Section[] | string>,
): Tool {
  async function lines(asking: Asking, given: unknown): Promise<string[]> {
    const found = await answer(asking, z.object(input).parse(given));
    return typeof found === 'string' ? found.trimEnd().split('\n') : linesOf(found);
  }
  return { name, description, input, lines };
}

const path = z.string().min(1).describe('Relative to the repository');
const ref = z.string().min(1).describe('A branch, a tag or a commit');
const { NEEDS } = answers;

export const TOOLS: readonly Tool[] = [
  tool(
    'brief',
    'Start here: what this repository is, how to install, build, test and lint it, its layout, its most central files and its owners.',
    {
      path: path.optional().describe('Narrow it to the project that holds this path'),
      tokens: z.int().min(100).max(20_000).optional(),
    },
    async (asking, given) => {
      const knowledge = await asking.know(NEEDS.brief);
      return answers.brief(knowledge, {
        tokens: given.tokens,
        path: inFolder(knowledge, given.path ?? '.'),
      }).markdown;
    },
  ),
  tool(
    'file',
    "Before editing a file: its project's commands, its owners, exports and imports, who imports it, and which tests reach it.",
    { path },
    async (asking, given) => {
      const knowledge = await asking.know(NEEDS.file);
      return answers.describeFile(answers.file(knowledge, inFolder(knowledge, given.path)));
    },
  ),
  tool(
    'impact',
    'After editing: the files and projects that a change reaches, the tests to run with their commands, and the owners to ask. Without arguments, it takes all uncommitted changes.',
    {
      files: z.array(path).max(1000).optional(),
      since: ref.optional().describe('Take all that differs from the merge base with this ref'),
    },
    async (asking, { files = [], since }) =>
      answers.describeImpact(
        await findImpact(asking, {
          paths: files,
          since: since ?? (files.length > 0 ? undefined : 'HEAD'),
        }),
      ),
  ),
  tool(
    'where',
    'The file and line that export a function, class, type or constant, by its exact name.',
    { symbol: z.string().min(1) },
    async (asking, { symbol }) =>
      answers.describeWhere(answers.where(await asking.know(NEEDS.where), symbol)),
  ),
  tool(
    'why',
    'Every version of a third-party package here, whether it ships or is dev only, what pulls it in, and the source files that import it.',
    { package: z.string().min(1).describe('A name, or name@range') },
    async (asking, given) =>
      answers.describeWhy(answers.why(await asking.know(NEEDS.why), given.package)),
  ),
  tool(
    'owners',
    'The owners of files or folders, and the CODEOWNERS rule that decided.',
    { files: z.array(path).min(1).max(1000) },
    async (asking, { files }) => {
      const knowledge = await asking.know(NEEDS.owners);
      return answers.describeOwners(
        answers.owners(
          knowledge,
          files.map((file) => inFolder(knowledge, file)),
        ),
      );
    },
  ),
  tool(
    'diff',
    'What changed in packages, runtimes, images, ports, CI jobs and owners between two commits, or between one and the work tree.',
    { from: ref, to: ref.optional() },
    async (asking, sides) => answers.describeDiff(await findDiff(asking, sides)),
  ),
  tool(
    'show',
    "One probe's complete facts as tables, each row with its file and line.",
    {
      probe: z
        .string()
        .min(1)
        .describe(
          "language_detection, build_system, dependencies, ci, containers, deployment, test_inventory, ownership, docs, code_map, index_health, or a plugin's",
        ),
    },
    async (asking, { probe }) => answers.describeFacts(await findOutput(asking, probe)),
  ),
];
