import {
  cite,
  factsOf,
  isWithin,
  projectFinder,
  type Knowledge,
  type Project,
} from '@codegenie/answer-kit';
import { depthOf, groupedBy, mainOf, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { code } from '../markdown';
import { ownerFinder } from '../owners';

/** A line of the brief. When the budget is short, those of the highest `cost` go first. */
export interface Line {
  readonly heading: string;
  readonly text: string;
  readonly cost: number;
}

export interface Subject {
  readonly knowledge: Knowledge;
  /** The folder that the brief is about. */
  readonly folder: string;
  /** Leave out whatever an ordinary edit would change: ranks, exports, counts and line numbers. */
  readonly isStable: boolean;
}

const MOST_IN_A_LIST = 10;
const PINS_OF_A_RUNTIME = 2;

/** Each further line of a section is worth less than the one before. */
function lines(heading: string, first: number, step: number, texts: readonly string[]): Line[] {
  return texts.map((text, index) => ({ heading, text: `- ${text}`, cost: first + step * index }));
}

function list(texts: readonly string[]): string {
  return [
    ...texts.slice(0, MOST_IN_A_LIST).map((text) => code(text)),
    ...(texts.length > MOST_IN_A_LIST ? ['…'] : []),
  ].join(', ');
}

function fileCount(count: number): string {
  return `${count} ${count === 1 ? 'file' : 'files'}`;
}

function labelled(label: string, texts: readonly string[]): string[] {
  return texts.length > 0 ? [`${label}: ${list(texts)}`] : [];
}

/** The rows in the subject's folder, nearest first. In a brief on the whole repository, the main ones alone. */
function near<Row extends Parameters<typeof mainOf>[0][number] & { readonly file: string }>(
  { folder }: Subject,
  rows: readonly Row[],
): Row[] {
  const inside = rows.filter(({ file }) => isWithin(folder, file));
  return sortedBy(
    folder === '.' || mainOf(inside).length > 0 ? mainOf(inside) : inside,
    ({ file }) => [depthOf(file)],
  );
}

function identity(subject: Subject): Line[] {
  const { knowledge, folder, isStable } = subject;
  const { runtimes, frameworks } = factsOf(knowledge, 'build_system');
  const byBytes = sortedBy(factsOf(knowledge, 'language_detection').languages, ({ bytes }) => [
    -bytes,
  ]).map(({ name }) => name);
  const languages =
    folder === '.'
      ? byBytes
      : sortedOnce(
          near(subject, factsOf(knowledge, 'code_map').files).map(({ language }) => language),
        );
  const distinct = Array.from(
    groupedBy(near(subject, runtimes), ({ name, version }) => `${name} ${version}`).values(),
    ([pin]) => pin,
  );
  const shown = [...groupedBy(distinct, ({ name }) => name).values()].flatMap((same) =>
    same.slice(0, PINS_OF_A_RUNTIME),
  );
  const pins = shown.map(
    (pin) => `${code(`${pin.name} ${pin.version}`)} (${code(isStable ? pin.file : cite(pin))})`,
  );
  return lines('What it is', 0, 4, [
    ...labelled('Languages', isStable ? sortedOnce(languages) : languages),
    ...(pins.length > 0 ? [`Runtimes: ${pins.join(', ')}`] : []),
    ...labelled('Frameworks and tools', [
      ...new Set(near(subject, frameworks).map(({ name }) => name)),
    ]),
  ]);
}

function commandsOf({ commands }: Project, skip: readonly string[] = []): string[] {
  return Object.entries(commands).flatMap(([name, command]) =>
    command === null || skip.includes(name) ? [] : [`${name}: ${code(command)}`],
  );
}

/** Projects in one folder share its Makefile, whose targets are told once. */
function ownCommands(own: readonly Project[]): string[][] {
  const told = new Set<string>();
  return own.map((project) =>
    commandsOf(project).filter((text) => !told.has(text) && told.add(text)),
  );
}

/** By how many source files each holds, except where an edit must not reorder them. */
function largestFirst(
  { knowledge, isStable }: Subject,
  rows: readonly Project[],
): readonly Project[] {
  if (isStable) return rows;
  const projectsOf = projectFinder(rows);
  const sources = groupedBy(
    mainOf(factsOf(knowledge, 'code_map').files),
    ({ file }) => projectsOf(file)[0]?.path ?? '',
  );
  return sortedBy(rows, ({ path }) => [-(sources.get(path)?.length ?? 0)]);
}

function projects(subject: Subject): Line[] {
  const all = near(subject, factsOf(subject.knowledge, 'build_system').projects);
  const own = all.filter(({ path }) => path === subject.folder);
  const others = all.filter(({ path }) => path !== subject.folder);
  const heading = subject.folder === '.' ? 'Commands' : `Commands, in ${code(subject.folder)}`;
  const describe = (project: Project): string => {
    const isMember = project.workspace !== null;
    const traits = [
      project.name === null ? [] : code(project.name),
      isMember ? [] : (project.package_manager ?? project.ecosystem),
    ].flat();
    // The root's commands cover the members of its workspace.
    const commands = isMember && own.length > 0 ? [] : commandsOf(project, ['start']);
    return `${code(project.path)}${traits.length > 0 ? ` (${traits.join(', ')})` : ''}${commands.length > 0 ? `: ${commands.join(', ')}` : ''}`;
  };
  return [
    ...ownCommands(own).flatMap((texts, index) => lines(heading, 1 + 10 * index, 0.1, texts)),
    ...lines(
      heading,
      30,
      1,
      labelled(
        'It uses these projects',
        own.flatMap(({ depends_on: used }) => used),
      ),
    ),
    ...lines('Projects', own.length > 0 ? 20 : 5, 2, largestFirst(subject, others).map(describe)),
  ];
}

function tests(subject: Subject): Line[] {
  const suites = factsOf(subject.knowledge, 'test_inventory').suites.filter(
    ({ project, role }) =>
      isWithin(subject.folder, project) && (role === 'main' || subject.folder !== '.'),
  );
  const groups = groupedBy(
    sortedBy(suites, ({ run_in: folder }) => [depthOf(folder)]),
    (suite) => JSON.stringify([suite.framework, suite.kind, suite.command, suite.run_in]),
  );
  const texts = [...groups.values()].map((same) => {
    const [{ framework, kind, command, run_in: folder }] = same;
    const count = subject.isStable
      ? ''
      : `, ${fileCount(same.reduce((sum, { files }) => sum + files, 0))}`;
    return `${framework} (${kind}${count})${command === null ? '' : `: ${code(command)}`}${folder === subject.folder ? '' : ` in ${code(folder)}`}`;
  });
  return lines('Tests', 10, 6, texts);
}

function layout({ knowledge, folder, isStable }: Subject): Line[] {
  const prefix = folder === '.' ? '' : `${folder}/`;
  const inside = knowledge.files
    .filter((file) => file.startsWith(prefix))
    .map((file) => file.slice(prefix.length));
  const folders = [
    ...groupedBy(
      inside.filter((file) => file.includes('/') && !file.startsWith('.')),
      (file) => file.slice(0, file.indexOf('/') + 1),
    ),
  ];
  if (isStable)
    return lines(
      'Layout',
      12,
      0,
      labelled(
        'Folders',
        folders.map(([name]) => prefix + name),
      ),
    );
  return lines(
    'Layout',
    12,
    4,
    sortedBy(folders, ([, files]) => [-files.length]).map(
      ([name, files]) => `${code(prefix + name)}: ${fileCount(files.length)}`,
    ),
  );
}

function centralFiles(subject: Subject): Line[] {
  if (subject.isStable) return [];
  const { files, imports } = factsOf(subject.knowledge, 'code_map');
  const imported = new Set(imports.map(({ target }) => target));
  const isCentral = ({ file, generated, exports }: (typeof files)[number]): boolean =>
    !generated && exports.length > 0 && (imported.has(file) || file.endsWith('.go'));
  const central = sortedBy(near(subject, files).filter(isCentral), ({ rank }) => [-rank]).slice(
    0,
    200,
  );
  // A PHP application's few scripts are not its centre.
  const { primary } = factsOf(subject.knowledge, 'language_detection').language_stack;
  const isAside =
    subject.folder === '.' &&
    primary !== null &&
    !files.some(({ language }) => language === primary);
  return lines(
    `Central files${isAside ? ` outside ${code(primary)}` : ''}, by imports, with their exports`,
    isAside ? 60 : 14,
    2,
    central.map(
      ({ file, exports }) =>
        `${code(file)}: ${list([...new Set(exports.map(({ name }) => name))])}`,
    ),
  );
}

function owners({ knowledge, folder }: Subject): Line[] {
  const covering = folder === '.' ? [] : ownerFinder(knowledge)(`${folder}/.`).rules;
  const rules = factsOf(knowledge, 'ownership').rules.filter(
    (rule) => covering.includes(rule) || isWithin(folder, rule.pattern.replace(/^\//, '')),
  );
  return lines(
    'Owners',
    15,
    8,
    rules
      .filter((rule) => rule.owners.length > 0)
      .map((rule) => `${code(rule.pattern)}: ${list(rule.owners)}`),
  );
}

function pointers(subject: Subject): Line[] {
  const { knowledge, isStable } = subject;
  const documents = near(subject, factsOf(knowledge, 'docs').documents);
  // The written block must not list the file that it is written into, or writing it would outdate it.
  const kinds = ['readme', 'contributing', ...(isStable ? [] : ['agent_instructions'])];
  const filesOf = (rows: readonly { file: string }[]): string[] => [
    ...new Set(rows.map(({ file }) => file)),
  ];
  const foldersOf = (rows: Parameters<typeof near>[1]): string[] => [
    ...new Set(near(subject, rows).map(({ file }) => posix.dirname(file))),
  ];
  const { charts, kustomizations, resources, terraform } = factsOf(knowledge, 'deployment');
  return lines('Elsewhere', 16, 7, [
    ...labelled(
      'Read first',
      kinds.flatMap((kind) => filesOf(documents.filter((row) => row.kind === kind).slice(0, 1))),
    ),
    ...labelled('API contracts', filesOf(documents.filter(({ kind }) => kind === 'api_contract'))),
    ...labelled('CI', filesOf(near(subject, factsOf(knowledge, 'ci').pipelines))),
    ...labelled(
      'Dockerfiles',
      filesOf(near(subject, factsOf(knowledge, 'containers').dockerfiles)),
    ),
    ...labelled('Helm charts', foldersOf(charts)),
    ...labelled('Kubernetes manifests', foldersOf([...kustomizations, ...resources])),
    ...labelled('Terraform', foldersOf(terraform)),
  ]);
}

/** In the order in which they are printed. */
export function linesOf(subject: Subject): Line[] {
  return [identity, projects, tests, layout, centralFiles, owners, pointers].flatMap((part) =>
    part(subject),
  );
}
