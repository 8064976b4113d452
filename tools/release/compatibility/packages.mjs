// A checkout's published packages: their commands, entry points, exports and declarations.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import ts from 'typescript';
import { readJson } from '../../fence/workspaces.mjs';
import { declarationProgram } from '../api/declarations.mjs';

export function installedIn(checkout) {
  const scope = join(checkout, 'node_modules/@codegenie');
  return readdirSync(scope)
    .filter((name) => existsSync(join(scope, name, 'package.json')))
    .map((name) => ({
      folder: realpathSync(join(scope, name)),
      manifest: readJson(scope, name, 'package.json'),
    }))
    .filter(({ manifest }) => !manifest.private);
}

function entriesOf({ folder, manifest }) {
  return Object.entries(manifest.exports ?? {})
    .filter(([, target]) => target['@codegenie/source'])
    .map(([path, target]) => [
      posix.join(manifest.name, path),
      join(folder, target['@codegenie/source']),
    ]);
}

/** `types` maps each name to its number of type parameters. */
function exportsOf(program, file) {
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(file));
  const values = [];
  const types = {};
  for (const exported of checker.getExportsOfModule(module)) {
    const symbol =
      exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const isTypeOnly = exported.declarations.some(ts.isTypeOnlyExportDeclaration);
    if (symbol.flags & ts.SymbolFlags.Value && !isTypeOnly) values.push(exported.name);
    if (symbol.flags & ts.SymbolFlags.Type)
      types[exported.name] = Math.max(
        ...symbol.declarations.map((one) =>
          ts.isFunctionDeclaration(one) ? 0 : (one.typeParameters?.length ?? 0),
        ),
      );
  }
  return { values, types };
}

export function packagesOf(checkout) {
  const projects = installedIn(checkout);
  const program = declarationProgram(
    checkout,
    projects.flatMap(entriesOf).map(([, file]) => file),
  );
  const packages = {};
  const declarations = {};
  for (const project of projects) {
    const { name, bin = {} } = project.manifest;
    const source = join(project.folder, 'src');
    const frozenAs = (file) =>
      posix.join(
        'types',
        posix.basename(name),
        relative(source, file).replace(/(?:\.d)?\.ts$/, '.d.ts'),
      );
    const entries = entriesOf(project).map(([entry, file]) => [
      entry,
      { file: frozenAs(file), ...exportsOf(program, file) },
    ]);
    packages[name] = { commands: Object.keys(bin), entries: Object.fromEntries(entries) };
    for (const { fileName, text } of program.getSourceFiles())
      if (fileName.startsWith(`${source}/`)) declarations[frozenAs(fileName)] = text;
  }
  return { packages, declarations };
}
