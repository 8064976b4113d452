// Go's standard library and its toolchain, whose version is that of the Go that builds a module.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { posix } from 'node:path';
import { GO_ITSELF, type Subject } from './subject';

const MODULE_FILE = /(?:^|\/)go\.(?:mod|work)$/;
const RELEASE = /^(?:go|v)?(\d+\.\d+)(\.\d+)?(?:(rc|beta)(\d+))?(?:-.*)?$/;

/** Advisories write `1.21rc2` as `1.21.0-rc.2`. */
function semverOf(written: string): string | undefined {
  const [, minor, patch = '.0', stage, count = ''] = RELEASE.exec(written) ?? [];
  return minor && `${minor}${patch}${stage ? `-${stage}.${count}` : ''}`;
}

/** An image that repeats the toolchain of the go.mod beside it is the same Go. */
function placeOf({ file, version }: { file: string; version: string }): string {
  return `${posix.dirname(file)}\0${semverOf(version) ?? ''}`;
}

/**
 * A `go` line is only a minimum, so it gives a range. A `toolchain` line, a version file or an image that
 * names one release gives a version. CI is left out: its matrix holds old releases on purpose.
 */
export function goSubjects(
  knowledge: Knowledge,
  statedFor: (file: string) => string | undefined,
): Subject[] {
  const inCi = new Set(factsOf(knowledge, 'ci').pipelines.map(({ file }) => file));
  const pins = factsOf(knowledge, 'build_system').runtimes.filter(
    ({ name, file }) => name === 'go' && !inCi.has(file),
  );
  const withToolchain = new Set(pins.filter((pin) => !pin.or_newer).map(({ file }) => file));
  const toolchains = new Set(
    pins
      .filter(({ file, or_newer: isMinimum }) => MODULE_FILE.test(file) && !isMinimum)
      .map(placeOf),
  );
  const distinct = pins.filter(
    (pin) => MODULE_FILE.test(pin.file) || !toolchains.has(placeOf(pin)),
  );
  return distinct.flatMap(({ version: written, or_newer: isMinimum, role, file, line }) => {
    const isModule = MODULE_FILE.test(file);
    const stated = isModule ? statedFor(file) : undefined;
    const version = semverOf(stated ?? written);
    const isOneRelease = isModule || /^\D*\d+\.\d+(?:\.\d|rc|beta)/.test(written);
    if (!version || !isOneRelease || (isMinimum && withToolchain.has(file))) return [];
    const held = isMinimum && !stated ? { version: null, range: `>=${version}` } : { version };
    return GO_ITSELF.map((name): Subject => {
      const scope = name === 'stdlib' ? 'runtime' : 'dev';
      return { ecosystem: 'golang', name, ...held, role, scope, direct: true, file, line };
    });
  });
}
