// The settings files that build on a changed one from outside its folder.
import { factsOf, reachable, type Knowledge } from '@codegenie/answer-kit';
import { isSettings } from './file-kinds';

const TSCONFIG = /(?:^|\/)[jt]sconfig[\w.-]*\.json$/;

function canInherit(file: string): boolean {
  return TSCONFIG.test(file) || isSettings(file);
}

/** However indirectly: by a path, as in `extends`, or as a Maven parent or BOM. */
export function inheritingSettings(
  knowledge: Knowledge,
  changed: readonly string[],
  read: (file: string) => string,
): string[] {
  const starts = changed.filter((file) => file.includes('/') && canInherit(file));
  if (starts.length === 0) return [];
  const { projects } = factsOf(knowledge, 'build_system');
  const locks = new Set(factsOf(knowledge, 'dependencies').lockfiles.map(({ file }) => file));
  const others = knowledge.files.filter(
    (file) => !locks.has(file) && canInherit(file) && knowledge.roleOf?.(file) !== 'fixture',
  );

  function spellingOf(file: string): string {
    const name = file.endsWith('pom.xml') && projects.find((one) => one.file === file)?.name;
    if (name) return `<artifactId>${name.slice(name.indexOf(':') + 1)}</artifactId>`;
    return `/${file.split('/').slice(-2).join('/')}`.replace(/(?<=config[\w.-]*)\.json$/, '');
  }

  const heirsOf = (file: string): string[] => {
    const spelling = spellingOf(file);
    return others.filter((other) => read(other).replaceAll('\\', '/').includes(spelling));
  };
  return [...reachable(starts, heirsOf)].slice(starts.length);
}
