import { join, posix } from 'node:path';
import { stringify } from 'smol-toml';
import { vendored } from '../declines';
import { listOf, mappingOf, parseMapping, stringOf } from '../documents';
import type { Files } from '../files';
import { defaultRules } from '../plan/rules';
import type { Copy, Manager, Move, Workbench } from '../recipe';
import { fill, textFrom } from '../scratch/fill';
import { variablesOf } from '../user/settings';
import { cargoSettings } from './settings';
import { openSparseIndex } from './sparse-index';

const FORMAT = /^version = \d+\n\n?/m;
const FIRST_FORMAT = /^"checksum /m;

interface Crate {
  readonly name: string;
  readonly version: string;
  readonly source: string;
}

/** Those of the workspace have no source, and are left out. */
function cratesIn(lock: string): Crate[] {
  return listOf(parseMapping('.toml', lock).package)
    .map(mappingOf)
    .map((one) => ({
      name: stringOf(one.name) ?? '',
      version: stringOf(one.version) ?? '',
      source: stringOf(one.source) ?? '',
    }))
    .filter(({ source }) => source !== '');
}

/** An earlier step may have taken the crate along already, to the newest version that its askers allow. */
function versionToMove({ name, from, to }: Move, lock: string): string | undefined {
  const versions = cratesIn(lock).flatMap((one) => (one.name === name ? one.version : []));
  if (versions.includes(to)) return undefined;
  const rules = defaultRules('cargo');
  return versions.find((one) => !rules.isMajor(one, to)) ?? versions.find((one) => one === from);
}

/**
 * Cargo moves any lock that it changes to its newest format, which an older Cargo cannot read.
 * Formats 2 to 4 differ only in how they write some git sources, and the frozen check covers that.
 */
function inFormatOf(before: string, after: string): string {
  if (FIRST_FORMAT.test(before)) return after;
  return after.replace(FORMAT, FORMAT.exec(before)?.[0] ?? '');
}

export function openCargo(file: string, first: Files, workbench: Workbench): Manager {
  const { env, home } = workbench;
  const crates = cratesIn(first.text(file));
  const settings = cargoSettings(workbench, first, file);
  const folder = crates.map(({ source }) => settings.resolve(source).folder).find(Boolean);
  if (folder !== undefined) throw vendored(folder, 'cargo vendor');
  const registry = openSparseIndex(
    workbench,
    settings,
    (name) =>
      crates.find((one) => one.name === name && !one.source.startsWith('git+'))?.source ?? '',
  );

  const cargo = (copy: Copy, ...args: string[]): Promise<string> =>
    copy.run('cargo', args, {
      cwd: posix.dirname(file),
      env: {
        ...variablesOf(env, ['RUSTUP_TOOLCHAIN']),
        RUSTUP_HOME: env.RUSTUP_HOME || join(home, '.rustup'),
        RUSTUP_AUTO_INSTALL: '0',
        CARGO_HOME: join(copy.cache, 'cargo'),
        CARGO_REGISTRY_GLOBAL_CREDENTIAL_PROVIDERS: 'cargo:token',
      },
    });

  /** It has no rust-toolchain file, which picks the program that runs. Cargo needs only the names of the sources. */
  function inProject<Value>(files: Files, work: (copy: Copy) => Promise<Value>): Promise<Value> {
    return workbench.inCopy((copy) => {
      fill(copy, files, [file, ...files.list('**/Cargo.toml')]);
      for (const source of files.list('**/*.rs')) copy.write(source, '');
      copy.write('.cargo/config.toml', stringify(settings.config));
      return work(copy);
    });
  }

  return {
    ...registry,
    async findTool(): Promise<string> {
      const printed = await inProject(first, (copy) => cargo(copy, '--version'));
      return printed.trim().split(' ', 2).join(' ');
    },
    relock: (files, moves) =>
      inProject(files, async (copy) => {
        for (const move of moves) {
          const version = versionToMove(move, textFrom(copy, file));
          if (version)
            await cargo(
              copy,
              'update',
              `--package=${move.name}@${version}`,
              `--precise=${move.to}`,
            );
        }
        await cargo(copy, 'update', '--workspace');
        return files.withText(file, inFormatOf(files.text(file), textFrom(copy, file)));
      }),
    notesOn: (before, after) =>
      FIRST_FORMAT.test(before.text(file)) && !FIRST_FORMAT.test(after.text(file))
        ? [`Cargo moved ${file} from its first format to the newest.`]
        : [],
    async checkFrozen(files): Promise<string> {
      const args = ['update', '--workspace', '--locked'];
      await inProject(files, (copy) => cargo(copy, ...args));
      return `cargo ${args.join(' ')}`;
    },
  };
}
