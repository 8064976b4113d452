import type { ImportRow } from '../facts';
import type { Sources } from '../language';
import { readConfigs } from './configs';
import type { ScriptOutline } from './outline';
import { readPackages } from './packages';
import { resolveSpecifier, UNRESOLVED, type Importer } from './specifiers';

/** Gives one copy of each text: a file that is imported a thousand times would cost as many paths. */
function sharedStrings(): (text: string | null) => string | null {
  const known = new Map<string | null, string | null>();
  return (text) => {
    const first = known.get(text);
    if (first === undefined) known.set(text, text);
    return first ?? text;
  };
}

export async function resolve({
  files,
  outlines,
  warnings,
}: Sources<ScriptOutline>): Promise<ImportRow[]> {
  const packages = await readPackages(files, warnings);
  const configs = await readConfigs(files, outlines.keys(), packages, warnings);
  const entries: Importer['entries'] = new Map();
  const [rows, shared] = [[] as ImportRow[], sharedStrings()];
  for (const [file, { imports }] of outlines) {
    if (imports.length === 0) continue;
    const [config, isTyped] = [configs.governing(file), /\.[cm]?tsx?$/.test(file)];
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
      isTyped,
      conditions: [...always, condition],
      has: (path) => files.has(path),
      packageAt: (folder) => packages.byFolder.get(folder),
    });
    const [requiring, importing] = [importer('require'), importer('import')];
    for (const { line, specifier, kind, required } of imports) {
      // In a .cts file an import statement is compiled to `require`.
      const from =
        required || (file.endsWith('.cts') && kind !== 'dynamic') ? requiring : importing;
      const resolved = specifier === null ? UNRESOLVED : resolveSpecifier(specifier, from);
      rows.push({
        file,
        line,
        specifier,
        kind,
        target: shared(resolved.target),
        package: shared(resolved.package),
      });
    }
  }
  return rows;
}
