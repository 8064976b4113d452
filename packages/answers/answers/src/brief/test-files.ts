import { factsOf, foldersAbove, type Knowledge, type Project } from '@codegenie/answer-kit';
import { holdsOwnTests, isTestSupport } from '../impact/file-kinds';

/** Where several ecosystems share a folder, these tell whose tests a file holds. */
const SOURCES: Readonly<Record<string, RegExp | undefined>> = {
  npm: /\.[cm]?[jt]sx?$|\.coffee$/,
  pypi: /\.py$/,
  cargo: /\.rs$/,
  golang: /_test\.go$/,
  composer: /\.phpt?$/,
  gem: /\.(?:rb|feature)$/,
};
export const NAMED_AS_TEST = /(?:^|[/._-])(?:tests?|specs?)[._-][^/]*$|[a-z]Tests?\.\w+$/;
const TEST_SUPPORT =
  /(?:^|\/)(?:[\w.-]*(?:[.-][Tt]ests?|[a-z]Test)|testing|test[-_]?(?:utils?|support|helpers?|Fixtures)|[\w-]+-test-support|benchmarks?)\//;

/** Test suites' own material: fixtures, and the projects that they build. */
export function isTestMaterial(path: string): boolean {
  return isTestSupport(path) || /(?:^|\/)src\/(?:it|\w+Test)\//.test(path);
}

/** Whether a file is a test, or is there for the tests. */
export function testFinder(knowledge: Knowledge): (file: string) => boolean {
  const tests = new Set(factsOf(knowledge, 'test_inventory').files.map(({ file }) => file));
  return (file) =>
    isTestSupport(file) || TEST_SUPPORT.test(file) || (tests.has(file) && !holdsOwnTests(file));
}

/** A file that only looks like a test counts too, since it may be of a framework that is not read. */
export function testedProjectFinder(knowledge: Knowledge): (project: Project) => boolean {
  const known = factsOf(knowledge, 'test_inventory').files.map(({ file }) => file);
  const likely = knowledge.files.filter((file) => isTestSupport(file) || NAMED_AS_TEST.test(file));
  const tests = [...new Set([...known, ...likely])];
  const tested = new Map<string, Set<string>>();
  return ({ path, ecosystem }) => {
    const own = (file: string): boolean => SOURCES[ecosystem]?.test(file) ?? true;
    const folders = tested.get(ecosystem) ?? new Set(tests.filter(own).flatMap(foldersAbove));
    tested.set(ecosystem, folders);
    return folders.has(path);
  };
}
