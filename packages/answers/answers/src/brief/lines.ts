import { cite, factsOf, identityOf, isWithin } from '@codegenie/answer-kit';
import { groupedBy, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { code } from '../markdown';
import { ownerFinder } from '../owners';
import { centralFiles } from './central-files';
import { checksChanges } from '../ci-commands';
import { fileCount, labelled, lines, list, near, shortened, type Line, type Subject } from './line';
import { projects } from './projects';
import { isTestMaterial } from './test-files';

const PINS_OF_A_RUNTIME = 2;
const LONGEST_PURPOSE = 240;
const MOST_PIPELINES = 4;

function purpose({ knowledge, folder }: Subject): Line[] {
  const { purpose: text } = identityOf(knowledge, folder);
  const texts = text === undefined ? [] : [`Purpose: ${code(shortened(text, LONGEST_PURPOSE))}`];
  return lines('What it is', 2.5, 0, texts);
}

/** A `.ruby-version` may repeat the name, as in `ruby-3.3.5`. */
function labelOf({ name, version }: { name: string; version: string }): string {
  return `${name} ${version.startsWith(`${name}-`) ? version.slice(name.length + 1) : version}`;
}

function stack(subject: Subject): Line[] {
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
  const distinct = Array.from(groupedBy(near(subject, runtimes), labelOf).values(), ([pin]) => pin);
  const shown = [...groupedBy(distinct, ({ name }) => name).values()].flatMap((same) =>
    same.slice(0, PINS_OF_A_RUNTIME),
  );
  const pins = shown.map(
    (pin) => `${code(labelOf(pin))} (${code(isStable ? pin.file : cite(pin))})`,
  );
  return lines('What it is', 0, 4, [
    ...labelled('Languages', isStable ? sortedOnce(languages) : languages),
    ...(pins.length > 0 ? [`Runtimes: ${pins.join(', ')}`] : []),
    ...labelled('Frameworks and tools', [
      ...new Set(near(subject, frameworks).map(({ name }) => name)),
    ]),
  ]);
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
  const { knowledge, folder, isStable } = subject;
  const documents = near(subject, factsOf(knowledge, 'docs').documents);
  // The written block must not list the file that it is written into, or writing it would outdate it.
  const kinds = ['readme', 'contributing', ...(isStable ? [] : ['agent_instructions'])];
  const filesOf = (rows: readonly { file: string }[]): string[] => [
    ...new Set(
      rows.map(({ file }) => file).filter((file) => !isTestMaterial(posix.relative(folder, file))),
    ),
  ];
  const foldersOf = (rows: Parameters<typeof near>[1]): string[] => [
    ...new Set(near(subject, rows).map(({ file }) => posix.dirname(file))),
  ];
  const { charts, kustomizations, resources, terraform } = factsOf(knowledge, 'deployment');
  const pipelines = sortedBy(near(subject, factsOf(knowledge, 'ci').pipelines), (one) => [
    checksChanges(one) ? 0 : 1,
    /\b(?:ci|tests?|build)\b/i.test(posix.basename(one.file)) ? 0 : 1,
  ]);
  return lines('Elsewhere', 16, 7, [
    ...labelled(
      'Read first',
      kinds.flatMap((kind) => filesOf(documents.filter((row) => row.kind === kind).slice(0, 1))),
    ),
    ...labelled('API contracts', filesOf(documents.filter(({ kind }) => kind === 'api_contract'))),
    ...labelled('CI', filesOf(pipelines), MOST_PIPELINES),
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
  return [purpose, stack, projects, layout, centralFiles, owners, pointers].flatMap((part) =>
    part(subject),
  );
}
