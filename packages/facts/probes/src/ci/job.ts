import { groupedBy, sortedBy, sortedOnce } from '@codegenie/probe-kit';
import { runtimeInImage, runtimeOfImage, type PinRow } from '../images';
import type { Job } from './facts';
import { expanderOf, type Cell } from './matrix';
import { textsIn, type Written } from './written';

export type Pin = Written & { runtime: string };

/** A job as its provider wrote it. What a provider does not have is left out. */
export type JobDraft = {
  name: string;
  line: number;
  commands?: string[];
  /** The folder of each command. */
  runIn?: string[];
  uses?: string[];
  /** Those that the job runs in, which may pin a runtime. */
  images?: Written[];
  services?: Written[];
  needs?: string[];
  matrix?: Cell[];
  /** Other values that may fill a placeholder in a pin. */
  parameters?: Cell[];
  envNames?: string[];
  pins?: Pin[];
  claimedVersions?: Job['claimed_versions'];
  /** Runtimes that a step sets up without giving a version itself. */
  unpinned?: Job['unresolved_runtimes'];
};

export function pinsOf(runtime: string, versions: readonly Written[]): Pin[] {
  return versions.map((version) => ({ ...version, runtime }));
}

/** The upper-case variables that scripts read and do not set themselves. */
export function variablesIn(scripts: readonly string[]): string[] {
  const text = scripts.join('\n');
  const namesBy = (pattern: RegExp): string[] =>
    Array.from(text.matchAll(pattern), ([, name = '']) => name);
  const assigned = new Set(namesBy(/(?:^|[\s;(])([A-Z_][A-Z\d_]*)=(?!"?\$\{?\1\b)/g));
  return namesBy(/\$\{?(?:env[.:])?([A-Z][A-Z\d_]*)\b/g).filter((name) => !assigned.has(name));
}

const UNRESOLVED = /\$|\{\{|<<|^$/;

function unresolvedIn(draft: JobDraft): NonNullable<Job['unresolved_runtimes']> {
  const { pins = [], images = [], matrix = [], parameters = [], unpinned = [] } = draft;
  const expand = expanderOf([...matrix, ...parameters]);
  const expressions = pins.flatMap((pin) =>
    textsIn(expand(pin))
      .filter((text) => text !== '' && UNRESOLVED.test(text))
      .map((written) => ({ name: pin.runtime, written })),
  );
  const inImages = textsIn(images.flatMap(expand)).flatMap((image) => {
    const [, repository = '', written = ''] = /^([^:]+):(\$.*)/.exec(image) ?? [];
    const name = runtimeInImage(repository, null)?.name;
    return name === undefined ? [] : { name, written };
  });
  return [...expressions, ...inImages, ...unpinned];
}

export function toJob(draft: JobDraft): Job {
  const { commands = [], uses = [], images = [], services = [], needs = [], matrix = [] } = draft;
  const axes = Array.from(
    groupedBy(matrix, ({ axis }) => axis),
    ([axis, cells]) => ({
      axis,
      values: [...new Set(textsIn(cells))],
    }),
  );
  const { claimedVersions = [] } = draft;
  const unresolved = unresolvedIn(draft);
  const runIn = (draft.runIn ?? []).filter((_, index) => commands[index]?.trim());
  return {
    name: draft.name,
    commands: commands.map((command) => command.trim()).filter(Boolean),
    ...(runIn.some((folder) => folder !== '.') && { run_in: runIn }),
    uses: sortedOnce(uses),
    images: sortedOnce(textsIn([...images, ...services]).filter(Boolean)),
    needs: sortedOnce(needs),
    matrix: sortedBy(axes, ({ axis }) => [axis]),
    env_names: sortedOnce(draft.envNames ?? []),
    ...(claimedVersions.length > 0 && { claimed_versions: claimedVersions }),
    ...(unresolved.length > 0 && { unresolved_runtimes: unresolved }),
    line: draft.line,
  };
}

export function toPins(draft: JobDraft, ownFile: string): PinRow[] {
  const { images = [], pins = [], matrix = [], parameters = [] } = draft;
  const expand = expanderOf([...matrix, ...parameters]);
  const inImages = images.flatMap(expand).flatMap(({ text, line, file = ownFile }) => {
    const runtime = runtimeOfImage(text);
    return runtime ? [{ ...runtime, file, line }] : [];
  });
  const inSteps = pins.flatMap((pin) =>
    expand(pin).flatMap(({ text, line, file = ownFile }) =>
      UNRESOLVED.test(text) ? [] : [{ name: pin.runtime, version: text, file, line }],
    ),
  );
  return [...inImages, ...inSteps];
}
