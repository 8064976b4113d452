import { ok } from '@codegenie/errors';
import { parseXml, type XmlElement } from '@codegenie/parsers';
import { badShape, type Format } from '../format';
import { isWorthKeeping } from '../placeholders';
import { MANIFESTS } from './files';

const MAX_CONDITIONS = 8;
const ITEM_KINDS = [
  'packagereference',
  'globalpackagereference',
  'packageversion',
  'projectreference',
] as const;

/** A condition that no reading of the files can decide. */
const UNDECIDED = '?';

type Guarded = { readonly conditions: readonly string[]; readonly line: number };

export type Step = Guarded &
  (
    | { readonly kind: 'property'; readonly name: string; readonly text: string }
    | { readonly kind: 'import'; readonly text: string }
  );

export type Item = Guarded & {
  readonly kind: (typeof ITEM_KINDS)[number];
  readonly action: 'include' | 'update' | 'remove';
  readonly name: string;
  readonly version: string | null;
  readonly versionOverride: string | null;
  readonly versionLine: number;
  readonly privateAssets: string | null;
};

/** A project, or a file that projects import. Names of properties are in lower case. */
export type MsbuildFile = {
  readonly sdks: {
    readonly name: string;
    readonly version: string | null;
    readonly line: number;
  }[];
  readonly steps: Step[];
  readonly items: Item[];
};

/** MSBuild ignores the case of metadata, which may be an attribute or an element. */
function fieldOf({ attributes, children }: XmlElement, name: string): string | null {
  const attribute = [...attributes].find(([key]) => key.toLowerCase() === name)?.[1];
  return (
    (attribute ?? children.find((one) => one.name.toLowerCase() === name)?.text)?.trim() ?? null
  );
}

function listIn(text: string | null | undefined): string[] {
  return (text ?? '')
    .split(';')
    .map((part) => part.trim())
    .filter((part) => part !== '');
}

function itemsOf(element: XmlElement, conditions: readonly string[]): Item[] {
  const kind = ITEM_KINDS.find((one) => one === element.name.toLowerCase());
  if (!kind) return [];
  const metadata = {
    version: fieldOf(element, 'version'),
    versionOverride: fieldOf(element, 'versionoverride'),
    versionLine: (
      element.children.find(({ name }) => /^version(override)?$/i.test(name)) ?? element
    ).line,
    privateAssets: fieldOf(element, 'privateassets'),
  };
  return (['include', 'update', 'remove'] as const).flatMap((action) =>
    listIn(fieldOf(element, action)).map((name) => ({
      kind,
      action,
      name,
      ...metadata,
      conditions,
      line: element.line,
    })),
  );
}

function collect(parent: XmlElement, outer: readonly string[], file: MsbuildFile): void {
  const branches: string[] = [];
  for (const element of parent.children) {
    const { name, text, line, attributes } = element;
    const own = attributes.get('Condition')?.trim() ?? '';
    // A branch of a Choose applies only if none before it does.
    const all = [...outer, ...branches.slice(0, MAX_CONDITIONS + 1), ...(own === '' ? [] : [own])];
    const conditions = all.length > MAX_CONDITIONS ? [UNDECIDED] : all;
    if (name === 'When') branches.push(`!(${own})`);
    if (parent.name === 'PropertyGroup') {
      if (isWorthKeeping(name, text))
        file.steps.push({ kind: 'property', name: name.toLowerCase(), text, conditions, line });
    } else if (parent.name === 'ItemGroup')
      for (const item of itemsOf(element, conditions)) file.items.push(item);
    else if (name === 'Sdk' || attributes.has('Sdk'))
      file.sdks.push({
        name: attributes.get('Name') ?? attributes.get('Sdk') ?? '',
        version: attributes.get('Version') ?? null,
        line,
      });
    else if (name === 'Import')
      file.steps.push({ kind: 'import', text: attributes.get('Project') ?? '', conditions, line });
    else if (/^(PropertyGroup|ItemGroup|ImportGroup|Choose|When|Otherwise)$/.test(name))
      collect(element, conditions, file);
  }
}

export const msbuild: Format<MsbuildFile> = {
  id: 'msbuild',
  files: MANIFESTS.msbuild,
  parse(bytes) {
    const parsed = parseXml(bytes);
    if (!parsed.ok) return parsed;
    const { name, attributes, line } = parsed.value;
    if (name !== 'Project') return badShape('an MSBuild project');
    const sdks = listIn(attributes.get('Sdk')).map((sdk) => ({
      name: sdk.split('/', 1).join(''),
      version: sdk.split('/')[1] ?? null,
      line,
    }));
    const file: MsbuildFile = { sdks, steps: [], items: [] };
    collect(parsed.value, [], file);
    return ok(file);
  },
};
