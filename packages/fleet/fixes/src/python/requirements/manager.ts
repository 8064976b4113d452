// Pins outside a lock: in requirements files, whether written or compiled, and in a project's metadata.
import { CodegenieError } from '@codegenie/errors';
import type { Files } from '../../files';
import type { Manager, Move, Workbench } from '../../recipe';
import { snapshotOf, type Locked } from '../../snapshot';
import { editedAsText } from '../../text/notes';
import { pythonSettings } from '../settings';
import { openIndex } from '../simple-index';
import { compilationOf, type Compilation } from './command';
import { openCompiled } from './compiled';
import { entriesOf } from './entries';
import { indexesFor, withIncludes } from './inputs';
import { isList, joinedTo } from './joined';
import { leftBehind, withJoinedPins } from './joined-pins';
import { withPins } from './pinned';

const EXPORTED = /^#.*\b(?:uv|poetry|pdm) export\b|^#.*\bgenerated\b/im;

const OUTPUTS = ['**/*requirements*.txt', '**/requirements/*.txt'];

function inputsOf(file: string, files: Files): string[] {
  try {
    const { sources = [], constraints = [] } = compilationOf(file, files) ?? {};
    return withIncludes([...sources, ...constraints], files).filter((one) => files.has(one));
  } catch (error) {
    if (error instanceof CodegenieError) return [];
    throw error;
  }
}

/** Compiled files are made from one another, and a fix may have reached only some of them. */
function disagreements(file: string, files: Files): string[] {
  return files.list(...OUTPUTS).flatMap((output) =>
    inputsOf(output, files)
      .filter((input) => input === file || output === file)
      .flatMap((input) => {
        const locked = entriesOf(files.text(output));
        const other = entriesOf(files.text(input)).find(({ name, version }) => {
          const own = locked.filter((one) => one.name === name);
          return own.length > 0 && own.every((one) => one.version !== version);
        });
        return other
          ? `${output} is compiled from ${input}, and has another version of ${other.name}. Compile both again.`
          : [];
      }),
  );
}

/** What the projects among `sources` ask of a package that is compiled from them. */
async function declarationsIn(
  sources: readonly string[],
  row: Locked,
  files: Files,
): Promise<Locked['declared_by']> {
  const { packages, unlocked } = await snapshotOf(files);
  return [...packages, ...unlocked]
    .filter(({ ecosystem, name }) => ecosystem === row.ecosystem && name === row.name)
    .flatMap(({ declared_by }) => declared_by)
    .filter(({ file }) => !isList(file) && sources.includes(file))
    .filter(({ file }) => !row.declared_by.some((own) => own.file === file));
}

/** Each output has had its turn, so one that still has the old version could not be fixed. */
function checkOutputsMoved(outputs: readonly string[], files: Files, { name, from }: Move): void {
  const stuck = outputs.find((output) =>
    entriesOf(files.text(output)).some((one) => one.name === name && one.version === from),
  );
  if (stuck !== undefined)
    throw new CodegenieError(
      'SETUP_NEEDED',
      `${stuck} is compiled from this pin, and stays at ${name} ${from}`,
      `fix ${stuck}, which raises the pin too`,
    );
}

function notesOnMaking(file: string, first: Files, compilation: Compilation | undefined): string[] {
  if (compilation?.isByPipTools)
    return [
      `${file} was written by pip-compile. uv resolved the change, and pip-compile has not run.`,
    ];
  if (compilation) return [];
  return [
    editedAsText(file, 'pip'),
    ...(EXPORTED.test(first.text(file).slice(0, 500))
      ? [`${file} is generated, so what it is made from needs the same fix.`]
      : []),
  ];
}

export async function openRequirements(
  file: string,
  first: Files,
  workbench: Workbench,
): Promise<Manager> {
  const settings = pythonSettings(workbench);
  const compilation = compilationOf(file, first);
  const naming = withIncludes([file, ...(compilation?.sources ?? [])], first)
    .filter((one) => first.has(one))
    .map((one) => first.text(one));
  const indexes = indexesFor([compilation?.indexLines ?? '', ...naming].join('\n'), settings);
  const index = openIndex(workbench, settings, () => [...indexes.extra, indexes.main]);
  const joined = await joinedTo(file, first);
  const outputs = isList(file)
    ? []
    : first.list(...OUTPUTS).filter((output) => inputsOf(output, first).includes(file));
  const compiled =
    compilation && openCompiled({ file, first, compilation, settings, index, indexes }, workbench);
  return {
    ...index.registry,
    ...joined,
    ...compiled,
    omitsPeers: true,
    isInput: outputs.length > 0,
    declarationsOf: (row, files) =>
      declarationsIn(row.file === file ? (compilation?.sources ?? []) : [], row, files),
    async relock(current, moves): Promise<Files> {
      for (const move of moves) checkOutputsMoved(outputs, current, move);
      const files = await withJoinedPins(file, current, moves, { joined, index });
      return compiled?.relock?.(files, moves) ?? withPins(file, files, moves, index);
    },
    notesOn: (before, after) => [
      ...notesOnMaking(file, first, compilation),
      ...disagreements(file, after),
      ...leftBehind(file, joined, before, after),
    ],
  };
}
