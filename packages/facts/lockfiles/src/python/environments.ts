// Hatch and Pixi run a tool in an environment of their own, which `pip install` does not fill.
import { at, entriesOf, keysOf, textsOf, type Node } from '@codegenie/parsers';
import { shellWord } from '../folders';
import { canonicalName } from './names';
import { requirementsIn } from './toml-requirements';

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

/** Those whose names start with `hatch-` are behind commands such as `hatch test`. */
function ofHatch(environments: Node | undefined): Environment[] {
  return entriesOf(environments)
    .filter(([name]) => !name.startsWith('hatch-'))
    .map(([name, table]) => ({
      prefix: name === 'default' ? 'hatch run ' : `hatch run ${shellWord(name)}:`,
      packages: HATCH_LISTS.flatMap((key) => requirementsIn(at(table, key))).map((one) => one.name),
    }));
}

function pixiPackages(table: Node | undefined): string[] {
  return ['dependencies', 'pypi-dependencies']
    .flatMap((key) => keysOf(at(table, key)))
    .map(canonicalName);
}

/** An extra or a dependency group is also a feature of the same name. */
function ofPixi(root: Node, pixi: Node): Environment[] {
  const listed = (...keys: string[]): string[] =>
    requirementsIn(at(root, ...keys)).map(({ name }) => name);
  const ofFeature = (feature: string): string[] => [
    ...pixiPackages(at(pixi, 'feature', feature)),
    ...listed('project', 'optional-dependencies', feature),
    ...listed('dependency-groups', feature),
  ];
  const named = entriesOf(at(pixi, 'environments')).map(([name, node]) => ({
    prefix: name === 'default' ? 'pixi run ' : `pixi run -e ${shellWord(name)} `,
    packages: textsOf(at(node, 'features') ?? node).flatMap(ofFeature),
  }));
  const packages = [...pixiPackages(pixi), ...listed('project', 'dependencies')];
  return [{ prefix: 'pixi run ', packages }, ...named];
}

export function environmentsIn(root: Node): Environments {
  const hatch = at(root, 'tool', 'hatch', 'envs');
  const pixi = at(root, 'tool', 'pixi');
  const usesPixi = pixi !== undefined && Boolean(at(pixi, 'workspace') ?? at(pixi, 'project'));
  const environments = usesPixi ? ofPixi(root, pixi) : ofHatch(hatch);
  return {
    environments: environments.sort((a, b) => a.prefix.length - b.prefix.length),
    builtInTest: at(hatch, 'hatch-test') ? 'hatch test' : null,
    usesPixi,
  };
}
