// Hatch and Pixi run a tool in an environment of their own, which `pip install` does not fill.
import { ok } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  itemsOf,
  keysOf,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { shellWord } from '../folders';
import { canonicalName } from './names';
import { requirementsIn, tomlFormat } from './toml-requirements';

export type Environment = {
  /** What stands before a tool's name, to run it there. */
  readonly prefix: string;
  readonly packages: readonly string[];
};

export type Environments = {
  readonly environments: readonly Environment[];
  /** The test command of a tool that brings pytest by itself. */
  readonly builtInTest: string | null;
  readonly usesPixi: boolean;
};

const HATCH_LISTS = ['dependencies', 'extra-dependencies'];

/** One that checks types or style lists pytest only to see its names, and may not install the project. */
function hatchPackages(name: string, table: Node): string[] {
  const isDetached = ['detached', 'skip-install'].some((key) => booleanOf(at(table, key)));
  const runsTests = !isDetached && !/lint|typ|mypy|style|doc/.test(name);
  return HATCH_LISTS.flatMap((key) => namesIn(at(table, key))).filter(
    (one) => runsTests || one !== 'pytest',
  );
}

/** Those whose names start with `hatch-` are behind commands such as `hatch test`. */
function ofHatch(environments: Node | undefined): Environment[] {
  return entriesOf(environments)
    .filter(([name]) => !name.startsWith('hatch-'))
    .map(([name, table]) => ({
      prefix: name === 'default' ? 'hatch run ' : `hatch run ${shellWord(name)}:`,
      packages: hatchPackages(name, table),
    }));
}

function shortestFirst(environments: Environment[]): Environment[] {
  return environments.sort((a, b) => a.prefix.length - b.prefix.length);
}

function namesIn(list: Node | undefined): string[] {
  return requirementsIn(list).map(({ name }) => name);
}

function groupPackages(root: Node, name: string): string[] {
  const reached = new Set([name]);
  for (const group of reached)
    for (const item of itemsOf(at(root, 'dependency-groups', group)))
      reached.add(textOf(at(item, 'include-group')) ?? group);
  return [...reached].flatMap((group) => namesIn(at(root, 'dependency-groups', group)));
}

/** An extra or a dependency group is also a feature of the same name. */
function ofPixi(root: Node, pixi: Node): Environment[] {
  const ofExtra = (extra: string): string[] =>
    namesIn(at(root, 'project', 'optional-dependencies', extra));
  const ofTable = (table: Node | undefined): string[] => [
    ...keysOf(at(table, 'dependencies')),
    ...entriesOf(at(table, 'pypi-dependencies')).flatMap(([name, node]) =>
      textOf(at(node, 'path')) === '.'
        ? textsOf(at(node, 'extras')).flatMap(ofExtra)
        : canonicalName(name),
    ),
  ];
  const ofFeature = (feature: string): string[] => [
    ...ofTable(at(pixi, 'feature', feature)),
    ...ofExtra(feature),
    ...groupPackages(root, feature),
  ];
  const named = entriesOf(at(pixi, 'environments')).map(([name, node]) => ({
    prefix: name === 'default' ? 'pixi run ' : `pixi run -e ${shellWord(name)} `,
    packages: textsOf(at(node, 'features') ?? node).flatMap(ofFeature),
  }));
  const packages = [...ofTable(pixi), ...namesIn(at(root, 'project', 'dependencies'))];
  return [{ prefix: 'pixi run ', packages }, ...named];
}

export const pixiToml = tomlFormat('pixi-toml', [], (root) =>
  ok<Environments>({
    environments: shortestFirst(ofPixi(root, root)),
    builtInTest: null,
    usesPixi: true,
  }),
);

export function environmentsIn(root: Node): Environments {
  const hatch = at(root, 'tool', 'hatch', 'envs');
  const pixi = at(root, 'tool', 'pixi');
  const usesPixi = pixi !== undefined && Boolean(at(pixi, 'workspace') ?? at(pixi, 'project'));
  const environments = usesPixi ? ofPixi(root, pixi) : ofHatch(hatch);
  return {
    environments: shortestFirst(environments),
    builtInTest: at(hatch, 'hatch-test') ? 'hatch test' : null,
    usesPixi,
  };
}
