import {
  compileGlobs,
  compilePathList,
  outermostFolder,
  type PathTest,
} from '@codegenie/path-patterns';
import type { Diagnostic, JsonValue, ProbeContext, ProbeFiles } from '@codegenie/probe-contract';
import { compileAttributes, type Attributes } from './attributes';
import { attributesReader, type AttributesFile } from './attributes-file';
import { languageNamed, type Language } from './languages';
import { DOCUMENTATION, GENERATED, VENDORED, type PathRules } from './path-rules';
import { folderOf } from './per-folder';

/** What is known of a file before it is read. Where a trait is undefined, its content decides. */
export type PathTraits = {
  readonly generated: boolean | undefined;
  /** Whether it counts, whatever the type of its language. */
  readonly detectable: boolean | undefined;
  readonly language: Language | undefined;
};

type AttributesOf = (path: string) => Attributes;

function compileRules({ folders, files }: PathRules): PathTest {
  const matchesFolder = compileGlobs(folders);
  const matchesFile = compileGlobs(files);
  const outermostAround = outermostFolder(matchesFolder);
  return (path) => outermostAround(path) !== undefined || matchesFile(path);
}

function flag(attributes: Attributes, name: string): boolean | undefined {
  const value = attributes.get(name) ?? null;
  return value === null ? undefined : value !== false && value !== 'false';
}

/** Undefined where the file's content decides. */
export function compileGenerated(): (path: string, attributes: Attributes) => boolean | undefined {
  const looksGenerated = compileRules(GENERATED);
  return (path, attributes) =>
    flag(attributes, 'linguist-generated') ?? (looksGenerated(path) || undefined);
}

/**
 * Gives no traits for a file that is vendored or documentation. The config overrides
 * `.gitattributes`, and both override our rules.
 */
export function compileTraits(
  attributesOf: AttributesOf,
  { roles }: ProbeContext['config'],
): (path: string) => PathTraits | undefined {
  const listedAsMain = compilePathList(roles.main ?? []);
  const listedAsVendored = compilePathList(roles.vendored ?? []);
  const looksVendored = compileRules(VENDORED);
  const looksLikeDocumentation = compileRules(DOCUMENTATION);
  const isGenerated = compileGenerated();
  const isSetAside = (path: string, attributes: Attributes): boolean =>
    listedAsVendored(path) ||
    (flag(attributes, 'linguist-vendored') ?? looksVendored(path)) ||
    (flag(attributes, 'linguist-documentation') ?? looksLikeDocumentation(path));
  return (path) => {
    const attributes = attributesOf(path);
    if (!listedAsMain(path) && isSetAside(path, attributes)) return undefined;
    const language = attributes.get('linguist-language');
    return {
      generated: isGenerated(path, attributes),
      detectable: flag(attributes, 'linguist-detectable'),
      language: typeof language === 'string' ? languageNamed(language) : undefined,
    };
  };
}

/** Reads every `.gitattributes`, which the probe must declare. `rules` is all that they say. */
export async function readAttributes(files: ProbeFiles): Promise<{
  readonly attributesOf: AttributesOf;
  readonly rules: JsonValue;
  readonly warnings: Diagnostic[];
}> {
  const byFolder = new Map<string, AttributesFile>();
  const warnings: Diagnostic[] = [];
  for (const path of files.list('**/.gitattributes')) {
    const parsed = await files.parse(path, attributesReader);
    if (parsed.ok) byFolder.set(folderOf(path), parsed.value);
    else warnings.push(parsed.problem);
  }
  return { attributesOf: compileAttributes(byFolder), rules: [...byFolder], warnings };
}
