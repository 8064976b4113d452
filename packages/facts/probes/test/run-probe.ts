import { err, ok } from '@codegenie/errors';
import { compileGlobs as compileAnew, type PathTest } from '@codegenie/path-patterns';
import {
  compareText,
  validateOutput,
  type Probe,
  type ProbeConfig,
  type ProbeContext,
  type ProbeFiles,
  type Role,
} from '@codegenie/probe-contract';
import { builtInProbes } from '../src';

/** A repository by path. `null` is a file that is listed but cannot be read. */
export type Tree = Record<string, string | Uint8Array | null>;

export interface RunOptions {
  readonly config?: ProbeConfig;
  readonly upstream?: ProbeContext['upstream'];
  readonly roleOf?: (path: string) => Role;
}

const NAMES = 'names:';

const compiled = new Map<string, PathTest>();

/** Thousands of runs ask for the same few lists. */
function compileGlobs(globs: readonly string[]): PathTest {
  const key = globs.join('\0');
  if (!compiled.has(key)) compiled.set(key, compileAnew(globs));
  return compiled.get(key);
}

/** `ProbeFiles` over a tree in memory, as strict as the real one about what was declared. */
export function memoryFiles(tree: Tree, inputs: readonly string[], options: RunOptions = {}) {
  const contents = new Map(Object.entries(tree));
  const isReadable = compileGlobs(inputs.filter((input) => !/^(names|git|listing):/.test(input)));
  const isNamed = compileGlobs(
    inputs.filter((input) => input.startsWith(NAMES)).map((input) => input.slice(NAMES.length)),
  );
  const listed = new Set(
    [...contents.keys()].filter((path) => isReadable(path) || isNamed(path)).sort(compareText),
  );
  const followed = new Set<string>();
  const reads: string[] = [];
  const remembered = new Map<string, string>();

  const read: ProbeFiles['read'] = async (path) => {
    if (!isReadable(path) && !followed.has(path)) throw new Error(`${path} was not declared`);
    reads.push(path);
    const content = contents.get(path);
    if (content === null || content === undefined)
      return err({ code: 'UNREADABLE_FILE', message: 'it cannot be read', file: path });
    return ok(typeof content === 'string' ? new TextEncoder().encode(content) : content);
  };

  const files: ProbeFiles = {
    list: (...globs) => (globs.length > 0 ? [...listed].filter(compileGlobs(globs)) : [...listed]),
    has: (path) => listed.has(path),
    roleOf: options.roleOf ?? (() => 'main'),
    read,
    async text(path) {
      const bytes = await read(path);
      return bytes.ok ? ok(new TextDecoder().decode(bytes.value).replaceAll('\r\n', '\n')) : bytes;
    },
    // Results are remembered as JSON, which exposes a reader that hides something from its dialect.
    async parse(path, reader) {
      const bytes = await read(path);
      if (!bytes.ok) return bytes;
      const key = [reader.id, reader.dialect, Buffer.from(bytes.value).toString('latin1')].join(
        '\0',
      );
      const json = remembered.get(key) ?? JSON.stringify(await reader.parse(bytes.value));
      remembered.set(key, json);
      const result = JSON.parse(json) as Awaited<ReturnType<typeof reader.parse>>;
      return result.ok ? result : err({ ...result.problem, file: path });
    },
    async follow(path) {
      followed.add(path);
      return contents.has(path);
    },
    listingReport() {
      if (!inputs.includes('listing:report')) throw new Error('listing:report was not declared');
      return { gaps: [], warnings: [] };
    },
  };
  /** Whether editing this file would make the probe run again. */
  const dependsOn = (path: string) => isReadable(path) || followed.has(path);
  return { files, reads, dependsOn };
}

/** Runs a probe on a tree, and throws unless its output fits its own schemas. */
export async function runProbe(probe: Probe, tree: Tree, options: RunOptions = {}) {
  const { config = { roles: {} }, upstream = {} } = options;
  const { files, reads, dependsOn } = memoryFiles(tree, probe.declaredInputs, options);
  const quiet = () => undefined;
  const loaded = await probe.load();
  const output = await loaded.run(
    { root: '/repository', gitCommit: null, detectedLanguages: [], config },
    {
      files,
      upstream,
      config,
      logger: { debug: quiet, info: quiet, warn: quiet, error: quiet },
      signal: new AbortController().signal,
      workspace: '/workspace',
    },
  );
  const checked = validateOutput(output, loaded);
  if (!checked.ok) throw new Error(checked.problem.message);
  return { ...checked.value, reads, dependsOn };
}

export function roleByFolder(path: string): Role {
  if (/(^|\/)fixtures\//.test(path)) return 'fixture';
  if (/(^|\/)vendor\//.test(path)) return 'vendored';
  return /(^|\/)examples\//.test(path) ? 'example' : 'main';
}

/** Like `runProbe`, after running the probes that it requires or uses. */
export async function runWithUpstream(probe: Probe, tree: Tree, options: RunOptions = {}) {
  const upstream = {};
  for (const earlier of builtInProbes.filter(({ name }) =>
    [...probe.requires, ...probe.uses].includes(name),
  )) {
    upstream[earlier.name] = {
      succeeded: true,
      output: await runWithUpstream(earlier, tree, options),
    };
  }
  return runProbe(probe, tree, { ...options, upstream });
}
