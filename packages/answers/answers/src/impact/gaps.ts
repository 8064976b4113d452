import { factsOf, gapsFor, isWithin, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { posix } from 'node:path';

/** What the runners of JavaScript and Python take by default. A file that only has `test` in its name is no gap. */
const RUN_BY_NAME =
  /(?:\.|(?:^|\/)tests?\/.*-)(?:tests?|spec)\.[cm]?[jt]sx?$|(?:^|\/)test_[^/]+\.py$|_test\.py$/;

/** The gaps that could hide a user, a test, an owner or the project of these files. */
export function gapsAround(knowledge: Knowledge, files: readonly string[]): Gap[] {
  if (files.length === 0) return [];
  const holdsOne = ({ file }: Gap): boolean =>
    files.some((one) => isWithin(posix.dirname(file), one));
  const unreadProjects = gapsFor(knowledge, { topics: ['projects'] }).filter(
    (gap) => gap.kind === 'unread_format' && holdsOne(gap),
  );
  const others = gapsFor(knowledge, { topics: ['imports', 'tests', 'owners'], files });
  return [...unreadProjects, ...others];
}

/** Of these files, those that are named as tests though no known runner takes them. One that is imported is a helper. */
export function gapsOfUnrunTests(knowledge: Knowledge, files: readonly string[]): Gap[] {
  const tests = new Set(factsOf(knowledge, 'test_inventory').files.map(({ file }) => file));
  const named = files.filter(
    (file) => RUN_BY_NAME.test(file) && !tests.has(file) && knowledge.roleOf?.(file) === 'main',
  );
  if (named.length === 0) return [];
  const imported = new Set(factsOf(knowledge, 'code_map').imports.map(({ target }) => target));
  const [file, ...more] = named.filter((one) => !imported.has(one));
  if (file === undefined) return [];
  return [
    {
      kind: 'unread_format',
      message: 'what runs the files that the change reaches and that are named as tests',
      remedy: "run them, or the project's whole test command",
      hides: ['tests'],
      ...(more.length > 0 && { files: more.length + 1 }),
      role: 'main',
      file,
    },
  ];
}
