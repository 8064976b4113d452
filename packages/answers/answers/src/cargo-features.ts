// A crate that its CI never compiles without features may not compile without them, so the commands
// that we suggest take CI's.
import { sortedBy } from '@codegenie/probes/facts';

const FEATURES = / (?:--features|-F)[ =](?:[\w,/+-]+|"[\w ,/+-]+"|'[\w ,/+-]+')(?= |$)/g;
const COMPILES = /^cargo (?:\+\S+ )?(?:build|check|clippy|run|test|nextest run)\b/;
const NAMES_FEATURES = / (?:--features|--all-features|-F)\b/;
const OF_WORKSPACE = / --(?:workspace|all)(?: |$)/;
const OF_PACKAGE = / (?:-p|--package)[ =]/;

/** The options that name features, each after a space. */
export function featuresIn(command: string): string {
  // What follows `--` is for the program that Cargo starts.
  const [own = ''] = command.split(' -- ', 1);
  return own.startsWith('cargo ') ? (own.match(FEATURES)?.join('') ?? '') : '';
}

/** Those of a workspace or of a named package may be another crate's, which Cargo would refuse. */
function featuresFor(command: string, ofCi: string): string {
  const isWider = OF_WORKSPACE.test(ofCi) && !OF_WORKSPACE.test(command);
  return isWider || OF_PACKAGE.test(ofCi) ? '' : featuresIn(ofCi);
}

/** With the fewest features that CI tests with. */
export function withTestFeatures(command: string, inCi: readonly string[]): string {
  const features = inCi
    .filter((one) => /^cargo (?:test|nextest run)\b/.test(one))
    .map((one) => featuresFor(command, one));
  const [fewest = ''] = sortedBy(features, (one) => [one.length]);
  return command.replace(/^cargo test/, (start) => start + fewest);
}

/**
 * A plain `cargo build`, `run` or `clippy` with the features of CI's build, or else of its tests. Those of
 * the tests may serve only them, so they are not taken if CI also compiles without any.
 */
export function withBuildFeatures(
  command: string,
  { build = '', test = '', all }: { build?: string; test?: string; all: readonly string[] },
): string {
  if (!/^cargo (?:build|run|clippy)(?: --workspace)?$/.test(command)) return command;
  const needsNone = all.some((one) => COMPILES.test(one) && !NAMES_FEATURES.test(one));
  return command + (featuresFor(command, build) || (needsNone ? '' : featuresFor(command, test)));
}
