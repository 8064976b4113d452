// What `buildSrc` and the included builds offer a build's scripts: constants and convention plugins.
import { folderOf, upwardsFrom } from '../../folders';
import type { Format } from '../../format';
import type { Value } from '../../placeholders';
import type { Repository } from '../../repository';
import { expand } from '../project';
import type { Build } from './builds';
import { pluginScript, pluginSource, type Code } from './plugin-sources';
import { gradleScript, type Script } from './script';
import { UNKNOWN } from './template';

export type FiledCode = { readonly file: string; readonly code: Code };

export interface BuildLogic {
  readonly constants: ReadonlyMap<string, Value>;
  /** By id: the plugin's own code, then that of the functions that it calls. */
  readonly plugins: ReadonlyMap<string, readonly FiledCode[]>;
}

/** The files of build logic, by every folder above them, since a repository may hold thousands of builds. */
export type LogicFiles = (format: Pick<Format<unknown>, 'files'>, folder: string) => string[];

export function logicFilesIn(repository: Repository): LogicFiles {
  const indexes = new Map<object, Map<string, string[]>>();
  return (format, folder) => {
    let index = indexes.get(format);
    if (!index) {
      indexes.set(format, (index = new Map<string, string[]>()));
      for (const file of repository.list(...format.files))
        for (const above of upwardsFrom(folderOf(file)))
          if (!index.get(above)?.push(file)) index.set(above, [file]);
    }
    return index.get(folder) ?? [];
  };
}

function withCalled(start: FiledCode, definitions: ReadonlyMap<string, FiledCode>): FiledCode[] {
  const reached = new Set([start]);
  for (const { code } of reached)
    for (const name of code.calls) {
      const called = definitions.get(name);
      // A class that is only named, as a task's type is, does not run.
      if (called && /^[a-z]/.test(name)) reached.add(called);
    }
  return [...reached];
}

export async function readBuildLogic(
  repository: Repository,
  build: Build,
  filesOf: LogicFiles,
): Promise<BuildLogic> {
  async function readAll<Facts>(format: Format<Facts>): Promise<[string, Facts][]> {
    const all: [string, Facts][] = [];
    for (const file of build.logicFolders.flatMap((folder) => filesOf(format, folder))) {
      const isTest = /\/src\/(?:test|\w+Test)\/(?:kotlin|groovy)\//.test(file);
      const facts = isTest ? undefined : await repository.read(format, file);
      if (facts) all.push([file, facts]);
    }
    return all;
  }
  const constants = new Map<string, Value>();
  const definitions = new Map<string, FiledCode>();
  for (const [file, source] of await readAll(pluginSource)) {
    for (const { name, text, line } of source.constants) {
      const at = { file, line };
      // Only an import tells which of two packages a short name is from.
      const isContested = (constants.get(name)?.text ?? text) !== text;
      constants.set(source.prefix + name, { text, at });
      constants.set(name, { text: isContested ? UNKNOWN : text, at });
    }
    for (const code of source.definitions) definitions.set(code.name, { file, code });
  }
  const plugins = new Map<string, FiledCode[]>();
  for (const [file, code] of await readAll(pluginScript)) {
    const name = file.slice(file.lastIndexOf('/') + 1).replace(/\.gradle(\.kts)?$/, '');
    plugins.set(code.prefix + name, withCalled({ file, code }, definitions));
  }
  const scripts = definitions.size > 0 ? await readAll<Script>(gradleScript) : [];
  for (const { id, className } of scripts.flatMap(([, { registered }]) => registered)) {
    const start = definitions.get(className);
    const known = expand({ text: id }, (name) => build.catalog.get(name) ?? constants.get(name));
    if (start && known) plugins.set(known.text, withCalled(start, definitions));
  }
  return { constants, plugins };
}

const IMPLIED_BY = new Map([
  ['com.android.base', /^com\.android\./],
  [
    'java',
    /^(java-(library|gradle-plugin)|application|groovy|scala|war|org\.jetbrains\.kotlin\.jvm)$/,
  ],
]);

export function hasPlugin(applied: readonly string[], id: string): boolean {
  const implying = IMPLIED_BY.get(id === 'java-base' ? 'java' : id);
  return applied.some(
    (one) => one === id || implying?.test(one) || (id === 'java-base' && one === 'java'),
  );
}
