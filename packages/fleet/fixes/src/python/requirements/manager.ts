// Pins outside a lock: in requirements files, whether written or compiled, and in a project's metadata.
import { CodegenieError } from '@codegenie/errors';
import type { Files } from '../../files';
import type { Manager, Workbench } from '../../recipe';
import { editedAsText } from '../../text/notes';
import { pythonSettings } from '../settings';
import { openIndex } from '../simple-index';
import { compilationOf } from './command';
import { openCompiled } from './compiled';
import { entriesOf } from './entries';
import { indexesFor, withIncludes } from './inputs';
import { withPins } from './pinned';

const EXPORTED = /^#.*\b(?:uv|poetry|pdm) export\b|^#.*\bgenerated\b/im;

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
  return files.list('**/*requirements*.txt', '**/requirements/*.txt').flatMap((output) =>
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

export function openRequirements(file: string, first: Files, workbench: Workbench): Manager {
  const settings = pythonSettings(workbench);
  const compilation = compilationOf(file, first);
  const naming = withIncludes([file, ...(compilation?.sources ?? [])], first)
    .filter((one) => first.has(one))
    .map((one) => first.text(one));
  const indexes = indexesFor([compilation?.indexLines ?? '', ...naming].join('\n'), settings);
  const index = openIndex(workbench, settings, () => [...indexes.extra, indexes.main]);
  const registry = { ...index.registry, omitsPeers: true };
  if (compilation)
    return {
      ...registry,
      ...openCompiled({ file, first, compilation, settings, index, indexes }, workbench),
      notesOn: (_before, after) => [
        ...(compilation.isByPipTools
          ? [
              `${file} was written by pip-compile. uv resolved the change, and pip-compile has not run.`,
            ]
          : []),
        ...disagreements(file, after),
      ],
    };
  return {
    ...registry,
    relock: (files, moves) => withPins(file, files, moves, index),
    notesOn: (_before, after) => [
      editedAsText(file, 'pip'),
      ...(EXPORTED.test(first.text(file).slice(0, 500))
        ? [`${file} is generated, so what it is made from needs the same fix.`]
        : []),
      ...disagreements(file, after),
    ],
  };
}
