// The settings files that build on a changed one, wherever they lie.
import { factsOf, reachable, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { isSettings } from './file-kinds';

const TSCONFIG = /(?:^|\/)[jt]sconfig[\w.-]*\.json$/;
/** In a tsconfig and its like, in MSBuild, and in Gradle. */
const INHERITING =
  /\bextends?["']?\s*[:=]\s*(?:\[[^\]]{0,2000}|.*)|<Import\s[^>]{0,500}|\bapply\W{1,9}from.*/g;
const PARENT_OR_BOM =
  /<parent>[^]{0,500}?<\/artifactId>|<artifactId>[^<]*<\/artifactId>(?=(?:(?!<\/dependency>)[^]){0,500}<scope>import<)/g;

function canInherit(file: string): boolean {
  return TSCONFIG.test(file) || isSettings(file);
}

/** A path may start with a variable, so only its end is compared. */
function endOf(path: string): string {
  return path
    .replace(/\.json$/, '')
    .split('/')
    .slice(-2)
    .join('/');
}

/** The artifact ids, or the ends of paths, of what it builds on. */
function basesOf(file: string, text: string): string[] {
  if (file.endsWith('pom.xml'))
    return (text.match(PARENT_OR_BOM) ?? []).flatMap(
      (part) => /<artifactId>\s*([^<\s]+)/.exec(part)?.[1] ?? [],
    );
  return (text.match(INHERITING) ?? [])
    .flatMap((part) => part.replaceAll('\\', '/').match(/(?<![\w./-])[\w./-]+(?=["'])/g) ?? [])
    .map((path) => endOf(posix.join(posix.dirname(file), path)));
}

/** Also those that build on such a file in turn. */
export function inheritingSettings(
  knowledge: Knowledge,
  changed: readonly string[],
  read: (file: string) => string,
): string[] {
  const starts = changed.filter((file) => file.includes('/') && canInherit(file));
  if (starts.length === 0) return [];
  const locks = new Set(factsOf(knowledge, 'dependencies').lockfiles.map(({ file }) => file));
  const heirs = groupedBy(
    knowledge.files
      .filter(
        (file) => !locks.has(file) && canInherit(file) && knowledge.roleOf?.(file) !== 'fixture',
      )
      .flatMap((file) => basesOf(file, read(file)).map((base) => ({ file, base }))),
    ({ base }) => base,
  );
  const names = new Map(
    factsOf(knowledge, 'build_system').projects.map((one) => [one.file, one.name]),
  );
  const keyOf = (file: string): string =>
    (file.endsWith('pom.xml') ? names.get(file)?.split(':').at(-1) : undefined) ?? endOf(file);
  const all = reachable(starts, (file) => heirs.get(keyOf(file))?.map((one) => one.file) ?? []);
  return [...all].slice(starts.length);
}
