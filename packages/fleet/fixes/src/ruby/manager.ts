// A Gemfile is a program, so Bundler always runs in the sandbox.
import { CodegenieError } from '@codegenie/errors';
import { delimiter, join, posix } from 'node:path';
import { vendored } from '../declines';
import type { Files } from '../files';
import type { Copy, Manager, Move, Workbench } from '../recipe';
import { fill, textFrom } from '../scratch/fill';
import { installationsOf } from '../user/installations';
import { variablesOf } from '../user/settings';
import { mirrorsFor, openCompactIndex } from './compact-index';

const OWN_FILES = /(?:^|\/)\.bundle\//;
const BUNDLED_WITH = /\nBUNDLED WITH\n.*\n*$/;

function sectionsOf(lock: string, title: string): string[] {
  return lock.split(/\n{2,}/).filter((section) => section.startsWith(`${title}\n`));
}

function remotesIn(sections: readonly string[]): string[] {
  return sections.flatMap((one) =>
    Array.from(one.matchAll(/^ {2}remote: (\S+)/gm), ([, url = '']) => url),
  );
}

function platformsIn(lock: string): string[] {
  return sectionsOf(lock, 'PLATFORMS').flatMap((one) => one.trim().split(/\s+/).slice(1));
}

/** Ruby to append to the Gemfile for one run. A second `gem` line for one name would be an error. */
function pinsFor(moves: readonly Move[]): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const pins = moves.map(({ name, to }) => `${quoted(name)} => ${quoted(to)}`);
  return `
{ ${pins.join(', ')} }.each do |name, version|
  declared = dependencies.select { |one| one.name == name }
  gem name, version if declared.empty?
  declared.each { |one| one.instance_variable_set(:@requirement, Gem::Requirement.new(version)) }
end
`;
}

export function openBundler(file: string, first: Files, workbench: Workbench): Manager {
  const cwd = posix.dirname(file);
  const gemfile = posix.join(cwd, file.endsWith('gems.locked') ? 'gems.rb' : 'Gemfile');
  const sections = sectionsOf(first.text(file), 'GEM');
  const registry = openCompactIndex(workbench, (name) =>
    remotesIn(sections.filter((section) => section.includes(`\n    ${name} (`))),
  );
  const gems = variablesOf(workbench.env, ['GEM_HOME', 'GEM_PATH']);
  const readable = [
    ...installationsOf(workbench, ['bundle', 'ruby']),
    ...Object.values(gems).flatMap((list = '') => list.split(delimiter)),
  ];

  const bundle = (copy: Copy, ...args: string[]): Promise<string> =>
    copy.run('bundle', args, {
      cwd,
      readable,
      env: { ...gems, BUNDLE_USER_CACHE: join(copy.cache, 'bundler') },
    });

  function relock(files: Files, moves: readonly Move[]): Promise<Files> {
    const before = files.text(file);
    return workbench.inCopy(
      async (copy) => {
        fill(
          copy,
          files,
          files.list().filter((path) => !OWN_FILES.test(path)),
        );
        copy.write(join(copy.home, '.bundle/config'), mirrorsFor(workbench, remotesIn(sections)));
        // Bundler would look for the version of itself that is named there, or write its own.
        copy.write(file, before.replace(BUNDLED_WITH, ''));
        if (moves.length > 0) {
          copy.write(gemfile, files.text(gemfile) + pinsFor(moves));
          await bundle(
            copy,
            'lock',
            '--conservative',
            '--update',
            ...moves.map(({ name }) => name),
          );
          copy.write(gemfile, files.read(gemfile));
        }
        await bundle(copy, 'lock');
        const added = platformsIn(textFrom(copy, file)).filter(
          (one) => !platformsIn(before).includes(one),
        );
        if (added.length > 0) await bundle(copy, 'lock', '--remove-platform', ...added);
        const after = textFrom(copy, file).replace(BUNDLED_WITH, '');
        return files.withText(file, after + (BUNDLED_WITH.exec(before)?.[0] ?? ''));
      },
      { runs: `its ${posix.basename(gemfile)}` },
    );
  }

  return {
    ...registry,
    async findTool(): Promise<string> {
      const cache = posix.join(cwd, 'vendor/cache');
      if (first.list('**/*.gem').some((path) => path.startsWith(`${cache}/`)))
        throw vendored(cache, 'bundle cache');
      const printed = await workbench.inCopy((copy) =>
        copy.run('bundle', ['--version'], { env: gems }),
      );
      return `bundler ${/\d[\w.]*/.exec(printed)?.[0] ?? ''}`;
    },
    relock,
    async checkFrozen(files): Promise<string> {
      if ((await relock(files, [])).text(file) === files.text(file)) return 'bundle lock';
      throw new CodegenieError(
        'CHECK_FAILED',
        `"bundle lock" changes ${file} again`,
        'run it yourself to see how',
      );
    },
  };
}
