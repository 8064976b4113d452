import { fileIn, relativeTo, shellWord } from '../folders';
import type { Commands } from '../model';
import type { Repository } from '../repository';
import type { LocalGem } from './bundle';

/** Each Gemfile has a lock of its own name. */
export function lockOf(gemfile: string): string {
  return gemfile.endsWith('.rb') ? gemfile.replace(/rb$/, 'locked') : `${gemfile}.lock`;
}

export function installOf(repository: Repository, gemfile: string): string {
  return repository.has(lockOf(gemfile)) ? 'BUNDLE_FROZEN=true bundle install' : 'bundle install';
}

/** `gems` are those of the bundle that Bundler would find from the folder. */
export function conventionalCommandsOf(
  repository: Repository,
  folder: string,
  spec: LocalGem | undefined,
  gems: ReadonlySet<string>,
): Commands {
  const has = (name: string): boolean => repository.has(fileIn(folder, name));
  const uses = (...names: string[]): boolean => names.some((name) => gems.has(name));
  // An engine has a bin/rails too, but no server of its own.
  const isApplication = has('bin/rails') && !spec;
  const tests = [
    uses('rspec', 'rspec-core', 'rspec-rails') && 'bundle exec rspec',
    has('bin/rails') && 'bin/rails test',
    has('Rakefile') && uses('rake') && uses('minitest', 'test-unit') && 'bundle exec rake test',
  ];
  const test = tests.find((command) => command !== false);
  return {
    ...(spec && { build: `gem build ${shellWord(relativeTo(folder, spec.file))}` }),
    ...(test !== undefined && { test }),
    ...(uses('rubocop', 'rubocop-rails', 'rubocop-rails-omakase') && {
      lint: 'bundle exec rubocop',
    }),
    ...(isApplication && { start: 'bin/rails server' }),
  };
}
