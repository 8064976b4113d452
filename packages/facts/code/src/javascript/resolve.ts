import type { ImportRow } from '../facts';
import type { Resolver, Sources } from '../language';
import { readAliases, type AliasLookup } from './aliases';
import { readConfigs } from './configs';
import { readDenoAliases } from './deno-aliases';
import type { ScriptOutline } from './outline';
import { readPackages } from './packages';
import { resolveSpecifier, UNRESOLVED, type Importer } from './specifiers';

function inTurn(first?: AliasLookup, second?: AliasLookup): AliasLookup | undefined {
  if (!first || !second) return first ?? second;
  return (specifier) => [...first(specifier), ...second(specifier)];
}

export async function prepare({
  files,
  shared,
  warnings,
}: Sources<ScriptOutline>): Promise<Resolver<ScriptOutline>> {
  const packages = await readPackages(files, warnings);
  const configs = await readConfigs(files, shared.keys(), packages, warnings);
  const aliasesFor = readAliases(shared, packages);
  const denoAliasesFor = await readDenoAliases(files);
  const entries: Importer['entries'] = new Map();

  function importsOf(file: string, { imports }: ScriptOutline): ImportRow[] {
    if (imports.length === 0) return [];
    const config = configs.governing(file);
    const isTyped = /\.(?:[cm]?tsx?|vue|svelte|astro)$/.test(file);
    const aliases = inTurn(aliasesFor(file), denoAliasesFor(file));
    const always = [
      'default',
      'node',
      ...(isTyped ? ['types'] : []),
      ...(config?.conditions ?? []),
    ];
    const importer = (condition: string): Importer => ({
      file,
      config,
      configs,
      packages,
      entries,
      aliases,
      isTyped,
      suffixes: config?.suffixes,
      conditions: [...always, condition],
      has: (path) => files.has(path),
      packageAt: (folder) => packages.byFolder.get(folder),
    });
    const requiring = importer('require');
    const importing = importer('import');
    return imports.map(({ line, specifier, kind, required }) => {
      // In a .cts file an import statement is compiled to `require`.
      const from =
        required || (file.endsWith('.cts') && kind !== 'dynamic') ? requiring : importing;
      const resolved = specifier === null ? UNRESOLVED : resolveSpecifier(specifier, from);
      return { file, line, specifier, kind, target: resolved.target, package: resolved.package };
    });
  }

  return { importsOf };
}
