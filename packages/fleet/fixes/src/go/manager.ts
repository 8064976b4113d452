import { CodegenieError } from '@codegenie/errors';
import { posix } from 'node:path';
import type { Files } from '../files';
import type { Copy, Manager, Move, Needs, Rules, Workbench } from '../recipe';
import { fill, textFrom } from '../scratch/fill';
import { checkNotVendored, inputsOf, moduleAt, notesOn } from './module';
import { goIn, type Go } from './tool';

const PSEUDO_VERSION = /\d{14}-[\da-f]{12}/;

const RULES: Rules = {
  // A requirement is a minimum, but the build takes no more than the minimum.
  allows: (range, version) => range === version,
  raise: (_range, version) => version,
  isPrerelease: (version) => version.includes('-') && !PSEUDO_VERSION.test(version),
  // Many modules, such as golang.org/x/net, stay at v0 and number every release as a minor one.
  isMajor: (from, to) => from.split('.')[0] !== to.split('.')[0],
};

/** Every version in the graph counts, since one that is not selected can still raise another module. */
function needsFrom(graph: string): Needs {
  const needs = new Map<string, string[]>();
  for (const [, from = '', to = ''] of graph.matchAll(/^(\S+)@\S+ (\S+)@/gm))
    needs.set(from, [...new Set(needs.get(from)).add(to)]);
  return needs;
}

export function openGo(file: string, first: Files, workbench: Workbench): Manager {
  const folder = posix.dirname(file);
  const sums = posix.join(folder, 'go.sum');
  const inputs = inputsOf(first, file);
  const manifests = inputs.filter((path) => !path.endsWith('.go'));
  const { replacements = [], toolchain } = moduleAt(first, file) ?? {};

  function withGo<Value>(
    files: Files,
    paths: readonly string[],
    work: (go: Go, copy: Copy) => Promise<Value>,
  ): Promise<Value> {
    return workbench.inCopy((copy) => {
      // Go writes no go.sum for a module that needs none.
      copy.write(sums, '');
      fill(copy, files, [...paths, ...(files.has(sums) ? [sums] : [])]);
      return work(goIn(copy, folder, workbench), copy);
    });
  }

  function resultIn(copy: Copy, files: Files): Files {
    const changed = files.withText(file, textFrom(copy, file));
    const hashes = textFrom(copy, sums);
    return hashes === '' && !files.has(sums) ? changed : changed.withText(sums, hashes);
  }

  // Tidying a module that was not tidy would change more than the fix needs.
  let tidiness: Promise<boolean> | undefined;
  const wasTidy = (): Promise<boolean> =>
    (tidiness ??= withGo(first, inputs, async (go, copy) => {
      await go('mod', 'tidy');
      return resultIn(copy, first).changes().length === 0;
    }).catch((error: unknown) => {
      if (error instanceof CodegenieError && error.code === 'CHECK_FAILED') return false;
      throw error;
    }));

  function checkNotReplaced({ name }: Move): void {
    const replacement = replacements.find(({ target }) => target === name);
    if (replacement)
      throw new CodegenieError(
        'SETUP_NEEDED',
        `the replace directive at ${file}:${replacement.line} sets the version of ${name}`,
        'change or remove it, and run "go mod tidy"',
      );
  }

  return {
    rules: RULES,
    // Only Go knows of private modules, retracted versions and the project's exclusions.
    versionsOf: (name) =>
      withGo(first, manifests, async (go) => {
        const listed = await go('list', '-mod=mod', '-m', '-versions', '--', name);
        return listed.trim().split(/\s+/).slice(1);
      }),
    // The list has only tags. Any commit can be asked for, by its pseudo-version.
    takesUnlisted: (version) => PSEUDO_VERSION.test(version),
    // No module can hold another one back.
    requirementsOf: () => Promise.resolve([]),
    async findTool(): Promise<string> {
      checkNotVendored(first, file);
      const version = await withGo(first, [file], (go) => go('env', 'GOVERSION'));
      return version.trim().replace(/^go/, 'go ');
    },
    async relock(files, moves): Promise<Files> {
      if (moves.length === 0) return files;
      moves.forEach(checkNotReplaced);
      const isTidy = await wasTidy();
      return withGo(files, inputs, async (go, copy) => {
        await go('get', '--', ...moves.map(({ name, to }) => `${name}@${to}`));
        // Both add what the new versions import. Only the first drops what the old ones did.
        if (isTidy) await go('mod', 'tidy');
        else await go('list', '-mod=mod', '-e', '-deps', '-test', './...');
        if (!toolchain && /^toolchain /m.test(textFrom(copy, file)))
          await go('mod', 'edit', '-toolchain=none');
        return resultIn(copy, files);
      });
    },
    needsIn: (files) => withGo(files, manifests, async (go) => needsFrom(await go('mod', 'graph'))),
    async checkFrozen(files): Promise<string> {
      const args = ['list', '-mod=readonly', '-m', 'all'];
      await withGo(files, manifests, (go) => go(...args));
      return `go ${args.join(' ')}`;
    },
    async install(files, copy): Promise<void> {
      fill(copy, files, inputsOf(files, file));
      await goIn(copy, folder, workbench)('mod', 'vendor', '-e');
    },
    notesOn: (before, after) => notesOn(file, before, after),
  };
}
