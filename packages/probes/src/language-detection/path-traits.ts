import { compileGlobs, compilePathList, type PathTest } from '@codegenie/path-patterns';
import type { Diagnostic, ProbeContext } from '@codegenie/probe-contract';
import { compileAttributes, type Attributes } from './attributes';
import { attributesReader, type AttributesFile } from './attributes-file';
import { languageNamed, type Language } from './languages';
import { DOCUMENTATION, GENERATED, VENDORED, type PathRules } from './path-rules';
import { folderOf, perFolder } from './per-folder';

/** What is known of a file before it is read. Where a trait is undefined, its content decides. */
export type PathTraits = {
  readonly vendored: boolean;
  readonly documentation: boolean;
  readonly generated: boolean | undefined;
  /** Whether it counts, whatever the type of its language. */
  readonly detectable: boolean | undefined;
  readonly language: Language | undefined;
};

function compileRules({ folders, files }: PathRules): PathTest {
  const [matchesFolder, matchesFile] = [compileGlobs(folders), compileGlobs(files)];
  const isInside = perFolder(false, (inherited, folder) => inherited || matchesFolder(folder));
  return (path) => isInside(folderOf(path)) || matchesFile(path);
}

function flag(attributes: Attributes, name: string): boolean | undefined {
  const value = attributes.get(name) ?? null;
  return value === null ? undefined : value !== false && value !== 'false';
}

function compileTraits(
  attributesOf: (path: string) => Attributes,
  { roles }: ProbeContext['config'],
): (path: string) => PathTraits {
  const listedAsMain = compilePathList(roles.main ?? []);
  const listedAsVendored = compilePathList(roles.vendored ?? []);
  const looksVendored = compileRules(VENDORED);
  const looksLikeDocumentation = compileRules(DOCUMENTATION);
  const looksGenerated = compileRules(GENERATED);
  return (path) => {
    const attributes = attributesOf(path);
    const isMain = listedAsMain(path);
    const language = attributes.get('linguist-language');
    return {
      vendored:
        !isMain &&
        (listedAsVendored(path) || (flag(attributes, 'linguist-vendored') ?? looksVendored(path))),
      documentation:
        !isMain && (flag(attributes, 'linguist-documentation') ?? looksLikeDocumentation(path)),
      generated: flag(attributes, 'linguist-generated') ?? (looksGenerated(path) || undefined),
      detectable: flag(attributes, 'linguist-detectable'),
      language: typeof language === 'string' ? languageNamed(language) : undefined,
    };
  };
}

/** The config overrides `.gitattributes`, which the probe must declare, and both override our rules. */
export async function readPathTraits({ files, config }: ProbeContext): Promise<{
  readonly traitsOf: (path: string) => PathTraits;
  readonly warnings: readonly Diagnostic[];
}> {
  const byFolder = new Map<string, AttributesFile>();
  const warnings: Diagnostic[] = [];
  for (const path of files.list('**/.gitattributes')) {
    const parsed = await files.parse(path, attributesReader);
    if (parsed.ok) byFolder.set(folderOf(path), parsed.value);
    else warnings.push(parsed.problem);
  }
  return { traitsOf: compileTraits(compileAttributes(byFolder), config), warnings };
}
