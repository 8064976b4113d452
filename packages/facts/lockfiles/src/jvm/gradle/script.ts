import { ok } from '@codegenie/errors';
import { textFormat } from '../../format';
import { parseGroovy } from '../../groovy';
import { is, type Token } from '../../script-tree';
import { MANIFESTS } from '../files';
import { assignedBy, callsIn, valueOf, type Call } from './calls';
import { VERSION_OF_PLUGIN } from './catalog';
import { entryOf, requestedBy, type Notation } from './notations';
import { literalOf, pathIn, sourceOf, templateOf } from './template';
import { variablesOf, type Variable } from './variables';

const FORCING = /(^|\.)(force|isForce|forcedModules|useVersion|useTarget|strictly|substitute)$/;
const FORCES_EVERYWHERE = /(^|\.)configurations\.(all|configureEach)\.resolutionStrategy\.force$/;
const MAX_PLUGINS = 256;
const JAVA_WRAPPERS = /^(JavaLanguageVersion\.of|JavaVersion\.toVersion)$/;

type Placed = {
  /** Whom it is for: `self`, `allprojects`, `subprojects` or a project's path. */
  readonly target: string;
  readonly line: number;
};

export type Request = Notation &
  Placed & {
    readonly configuration: string;
    /** Only gives a version to what is asked for elsewhere. */
    readonly isConstraint: boolean;
    /** A constraint that wins over a version that is asked for. */
    readonly isForced?: true;
    readonly isConditional: boolean;
    /** It holds only for a project that has this plugin. */
    readonly needsPlugin: string | undefined;
  };

export type Setting = Placed & {
  readonly name: 'plugin' | 'toolchain' | 'compatibility' | 'version' | 'foundation';
  readonly text: string;
};

export type Script = {
  readonly requests: readonly Request[];
  readonly settings: readonly Setting[];
  readonly variables: readonly Variable[];
  readonly applied: readonly (Placed & { readonly path: string; readonly isFromRoot: boolean })[];
  /** The plugins that it builds from classes. */
  readonly registered: readonly { readonly id: string; readonly className: string }[];
  readonly forcesVersions: boolean;
};

function targetOf({ within }: Call): string {
  const block = within.findLast(({ name }) => /^(allprojects|subprojects|project)$/.test(name));
  if (block?.name !== 'project') return block?.name ?? 'self';
  const path = literalOf(block.positional[0]?.slice(0, 2).filter(({ kind }) => kind !== 'group'));
  return path === undefined ? 'self' : `:${path.replace(/^:/, '')}`;
}

/** Kotlin's source sets and test suites have plain `implementation`, in a block that says whose it is. */
function isForTests({ within }: Call): boolean {
  return within.some(({ tokens: [head, next] }) =>
    [head, next, next?.items[0]].some((one) =>
      /(^|\.)test|Test/.test(one?.text.slice(0, 256) ?? ''),
    ),
  );
}

type Block = Pick<Request, 'target' | 'isConditional' | 'needsPlugin'> & {
  readonly isForTests: boolean;
};

const BLOCKS = new WeakMap<readonly Call[], Block>();

/** What the blocks around a call say of it. That is the same for each line of a long list. */
function blockOf(call: Call): Block {
  const block = BLOCKS.get(call.within) ?? {
    target: targetOf(call),
    isForTests: isForTests(call),
    needsPlugin: literalOf(
      call.within.findLast(({ name }) => /(^|\.)with(Plugin|Id)$/.test(name))?.positional[0],
    ),
    isConditional: call.within.some((outer) => /^(configure|def|fun)$/.test(outer.name)),
  };
  BLOCKS.set(call.within, block);
  return block;
}

function requestsOf(call: Call): Request[] {
  const set = call.name === 'entry' ? call.within.at(-1) : undefined;
  const { path } = set?.name === 'dependencySet' ? set : call;
  const blocks = path.slice(0, path.lastIndexOf('.') + 1);
  if (!/(^|\.)dependencies\.(constraints\.)?$/.test(blocks)) return [];
  const name = call.name.slice(call.name.lastIndexOf('.') + 1);
  if (is(call.tokens[1], 'symbol') || /^(def|va[lr]|print(ln)?|exclude|dependencySet)$/.test(name))
    return [];
  const own = name === 'add' ? (literalOf(call.positional[0]) ?? '') : name;
  const block = blockOf(call);
  return (set ? [entryOf(set, call)] : requestedBy(call, name)).map(
    ({ kind, text, line, versionLine }) => ({
      kind,
      text,
      line,
      versionLine,
      target: block.target,
      configuration: block.isForTests ? `test:${own}` : own,
      isConstraint: /\.constraints\.$|(^|\.)dependencyManagement\./.test(blocks),
      isConditional: call.isConditional || block.isConditional,
      needsPlugin: block.needsPlugin,
    }),
  );
}

/** What is forced in every configuration of a project, and not of its build script. */
function forcedBy(call: Call): Request[] {
  if (!FORCES_EVERYWHERE.test(call.path) || call.path.includes('buildscript.')) return [];
  const { target, needsPlugin, isConditional } = blockOf(call);
  if (isConditional || call.isConditional) return [];
  const rule = { configuration: '', isConstraint: true, isForced: true, isConditional } as const;
  return requestedBy(call, 'force').map((one) => ({ target, needsPlugin, ...rule, ...one }));
}

function javaVersionIn(value: readonly Token[]): string {
  const [head, inner] = value;
  const text = templateOf(JAVA_WRAPPERS.test(head?.text ?? '') ? inner?.items : value);
  return text.replace(
    /^\$\{JavaVersion\.VERSION_(\d+)(?:_(\d+))?\}$/,
    (_, major: string, minor?: string) => (minor === undefined ? major : `${major}.${minor}`),
  );
}

function pluginIdOf({ name, positional }: Call): string {
  const argument = templateOf(positional[0]?.slice(0, 1));
  if (name === 'kotlin') return `org.jetbrains.kotlin.${argument}`;
  return name === 'id' || name === 'alias' ? argument : name;
}

function pluginOf(call: Call): string | undefined {
  const { name, positional, named, tokens, within } = call;
  if (name.endsWith('apply')) {
    const plugin = named.get('plugin') ?? positional[0];
    return plugin && /^(\w+\.)?((pluginManager|plugins)\.)?apply$/.test(name)
      ? templateOf(plugin)
      : undefined;
  }
  if (
    within.at(-1)?.name !== 'plugins' ||
    tokens.some((one) => /^\(?false\)?$/.test(sourceOf([one])))
  )
    return undefined;
  return pluginIdOf(call);
}

/** A BOM that is imported, or a plugin with a version, as `name:version`. */
function foundationOf(call: Call): string | undefined {
  const { name, positional, tokens, within } = call;
  if (name === 'mavenBom') return templateOf(positional[0]);
  if (within.at(-1)?.name !== 'plugins') return undefined;
  const id = pluginIdOf(call);
  if (name === 'alias') return `${id}:${id.replace(/\}$/, `${VERSION_OF_PLUGIN}}`)}`;
  const at = tokens.findIndex(({ kind, text }) => kind === 'word' && /^\.?version$/.test(text));
  return at > 0 ? `${id}:${templateOf(tokens.slice(at + 1, at + 2))}` : undefined;
}

function settingOf(call: Call): Pick<Setting, 'name' | 'text'> | undefined {
  const { name, path } = call;
  const plugin = pluginOf(call);
  if (plugin !== undefined) return { name: 'plugin', text: plugin };
  if (!/(ersion|set|Toolchain|Compatibility|release)$/.test(name)) return undefined;
  if (/([tT]oolchain\.languageVersion(\.set)?|\bjvmToolchain)$/.test(path))
    return { name: 'toolchain', text: javaVersionIn(valueOf(call)) };
  if (/\b((source|target)Compatibility|options\.release(\.set)?)$/.test(path))
    return { name: 'compatibility', text: javaVersionIn(valueOf(call)) };
  if (/^((allprojects|subprojects|project)\.)?version$/.test(path))
    return { name: 'version', text: templateOf(assignedBy(call) ?? call.positional[0]) };
  return undefined;
}

function registeredBy(call: Call, calls: readonly Call[]): Script['registered'] {
  const id = calls.find(({ name, within }) => within === call.within && /^id(\.set)?$/.test(name));
  const className = literalOf(valueOf(call))?.split('.').at(-1);
  return id && className ? [{ id: templateOf(valueOf(id)), className }] : [];
}

export function toScript(calls: readonly Call[]): Script {
  const requests: Request[] = [];
  const settings: Setting[] = [];
  const variables: Variable[] = [];
  const applied: Script['applied'][number][] = [];
  const placed = (call: Call): Placed => ({ target: targetOf(call), line: call.line });
  for (const call of calls) {
    for (const request of requestsOf(call)) requests.push(request);
    for (const request of forcedBy(call)) {
      requests.push(request);
      settings.push({ name: 'foundation', text: request.text, ...placed(call) });
    }
    for (const variable of variablesOf(call)) variables.push(variable);
    const setting = settingOf(call);
    if (setting) settings.push({ name: setting.name, text: setting.text, ...placed(call) });
    const foundation = foundationOf(call);
    if (foundation) settings.push({ name: 'foundation', text: foundation, ...placed(call) });
    const script = call.name === 'apply' ? pathIn(call.named.get('from') ?? []) : undefined;
    if (script && !script.path.includes('://')) applied.push({ ...script, ...placed(call) });
  }
  const forcesVersions = calls.some(
    (call) => FORCING.test(call.name) || call.positional[0]?.[0]?.text === 'enforcedPlatform',
  );
  const registered = calls
    .filter(({ name }) => name.startsWith('implementationClass'))
    .slice(0, MAX_PLUGINS)
    .flatMap((call) => registeredBy(call, calls));
  return { requests, settings, variables, applied, registered, forcesVersions };
}

/** An empty script is an ordinary one: its project is configured from above. */
export const gradleScript = textFormat<Script>(
  'gradle-script',
  MANIFESTS['gradle-script'],
  (text) => {
    const parsed = parseGroovy(text);
    return parsed.ok ? ok(toScript(callsIn(parsed.value))) : parsed;
  },
);
