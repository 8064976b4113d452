import { compareVersions, pinnedVersion } from '@codegenie/versions';
import type { Declared, Evidence } from '../../model';
import type { Lookup } from '../../placeholders';
import { expand, nameOf } from '../project';
import type { Build, Member } from './builds';
import { scopeOf } from './configurations';
import type { Configured } from './configured';

const MAX_INDIRECTION = 8;
const WIDEST = /^(?:api|implementation)$/;
const ON_ITS_PATHS = /^(?:api|(?:test)?(?:implementation|runtimeOnly|compileOnly))$/i;

type Module = Pick<Declared, 'name' | 'range' | 'version' | 'namedAt' | 'rangeAt'>;
type Asked = { request: Configured['requests'][number]; module: Module };

/** Finds a project's folder by its path or by its accessor: `:core:data-test` is `projects.core.dataTest`. */
export function projectFinder({
  members,
}: Build): (from: Member, text: string) => string | undefined {
  const plain = (text: string): string => text.replace(/[-_]/g, '').toLowerCase();
  const accessors = new Map(
    Array.from(members.values(), (one) => [
      plain(`\${projects${one.id.replaceAll(':', '.')}}`),
      one,
    ]),
  );
  return (from, text) => {
    const id = text.startsWith(':') ? text : `${from.id === ':' ? '' : from.id}:${text}`;
    return (members.get(id) ?? accessors.get(plain(text)))?.folder;
  };
}

function variableOf(template: string): string {
  return /^\$\{([^${}]*)\}$/.exec(template)?.[1] ?? '';
}

/** Each part is filled in alone, so that an unknown version does not cost the name. */
function moduleOf(template: string, at: Evidence, lookup: Lookup, depth = 0): Module | undefined {
  const whole = depth < MAX_INDIRECTION ? lookup(variableOf(template)) : undefined;
  if (whole) {
    const module = moduleOf(whole.text, whole.at ?? at, lookup, depth + 1);
    return module && whole.versionAt ? { ...module, rangeAt: whole.versionAt } : module;
  }
  const parts = template.replace(/@\w+$/, '').split(':');
  const filled = parts.slice(0, 3).map((text) => expand({ text, at }, lookup));
  const [group, artifact, version] = filled.flatMap((one) => one?.text.split(':') ?? [undefined]);
  const name = nameOf(group, artifact);
  if (name === null) return undefined;
  const range = version ?? parts[2] ?? '';
  return {
    name,
    range: range === '' || range.includes('${?}') ? null : range,
    version: pinnedVersion('maven', version),
    namedAt: at,
    rangeAt: filled.at(-1)?.at ?? at,
  };
}

/** Gradle takes the higher of two versions. A constraint binds only the class paths that it is on. */
function constrained({ request, module }: Asked, constraint: Asked | undefined): Module {
  if (!constraint) return module;
  if (module.range === null) return constraint.module;
  const { configuration, isConditional } = constraint.request;
  const applies =
    !isConditional &&
    (configuration === request.configuration ||
      (WIDEST.test(configuration) && ON_ITS_PATHS.test(request.configuration)));
  const { version: raised } = constraint.module;
  const isRaised =
    raised !== null &&
    module.version !== null &&
    (compareVersions('maven', raised, module.version) ?? 0) > 0;
  return applies && isRaised ? constraint.module : module;
}

export function dependenciesOf(
  { requests, lookup }: Configured,
  { bundles }: Build,
): { dependencies: Declared[]; configurations: Map<Declared, string> } {
  const modules = requests
    .filter(({ kind }) => kind === 'module')
    .flatMap((request) =>
      (
        bundles.get(variableOf(request.text))?.map((name) => `\${${name}}`) ?? [request.text]
      ).flatMap((text) => {
        const { file, line, versionLine } = request;
        const at = { file, line };
        const module = moduleOf(text, at, lookup);
        if (!module) return [];
        const isElsewhere = versionLine !== undefined && module.rangeAt === at;
        return {
          request,
          module: isElsewhere ? { ...module, rangeAt: { file, line: versionLine } } : module,
        };
      }),
    );
  const byName = (kind: 'isConstraint' | 'isForced'): Map<string, Asked> =>
    new Map(modules.filter(({ request }) => request[kind]).map((one) => [one.module.name, one]));
  const constraints = byName('isConstraint');
  const forced = byName('isForced');
  const dependencies: Declared[] = [];
  const configurations = new Map<Declared, string>();
  for (const { request, module } of modules) {
    const { file, line, configuration } = request;
    if (request.isConstraint) continue;
    const versioned =
      forced.get(module.name)?.module ??
      constrained({ request, module }, constraints.get(module.name));
    const declared = { scope: scopeOf(configuration), file, line, ...versioned };
    dependencies.push(declared);
    if (!request.isConditional) configurations.set(declared, configuration);
  }
  return { dependencies, configurations };
}
