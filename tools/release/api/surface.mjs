import ts from 'typescript';
import { print } from './print.mjs';

const isTopLevel = (node) =>
  ts.isSourceFile(node) ||
  ts.isSourceFile((ts.isVariableDeclaration(node) ? node.parent.parent : node).parent);
const byName = (a, b) => a.name.localeCompare(b.name, 'en');

function printExport(alias, symbol, entry) {
  if (!symbol.declarations?.length)
    throw new Error(`${entry} exports ${alias.name}, which cannot be found`);
  const texts = symbol.declarations.map(print);
  const isTypeOnly =
    symbol.flags & ts.SymbolFlags.Value &&
    alias.declarations.some(ts.isTypeOnlyImportOrExportDeclaration);
  if (alias.name === symbol.name && !isTypeOnly)
    return texts.map((text) => `export ${text}`).join('\n');
  const name = alias.name === symbol.name ? alias.name : `${symbol.name} as ${alias.name}`;
  return [...texts, `export ${isTypeOnly ? 'type ' : ''}{ ${name} };`].join('\n');
}

/**
 * The text of one entry point: its exports, then the package's other declarations that their types
 * mention, since changing one of those breaks a consumer just the same.
 */
export function surfaceOf(program, entry, folder) {
  const checker = program.getTypeChecker();
  const resolve = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const isOurs = (node) => node.getSourceFile().fileName.startsWith(`${folder}/src/`);
  const ours = (symbol) => (symbol.declarations ?? []).filter(isOurs).filter(isTopLevel);

  const exported = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(entry)),
  );
  const reached = new Set(exported.map(resolve));
  const aliases = new Map();
  function follow(node) {
    const found = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const symbol = found && resolve(found);
    if (symbol && ours(symbol).length > 0) {
      reached.add(symbol);
      if (node.text !== symbol.name) aliases.set(symbol, node.text);
    }
    ts.forEachChild(node, follow);
  }
  for (const symbol of reached) ours(symbol).forEach(follow);

  const fileOf = (symbol) =>
    ours(symbol)[0]
      .getSourceFile()
      .fileName.slice(folder.length + 1);
  // Files are named only to tell namesakes apart, so that moving code seldom changes a snapshot.
  function printMentioned(symbol) {
    const isShared = [...reached].some((other) => other !== symbol && other.name === symbol.name);
    const notes = [
      ...(isShared ? [`// in ${fileOf(symbol)}`] : []),
      ...(aliases.has(symbol) ? [`// imported as ${aliases.get(symbol)}`] : []),
    ];
    return [...notes, ...ours(symbol).map(print)].join('\n');
  }

  const direct = new Set(exported.map(resolve));
  const mentioned = [...reached]
    .filter((symbol) => !direct.has(symbol))
    .sort((a, b) => byName(a, b) || fileOf(a).localeCompare(fileOf(b), 'en'));
  return [
    ...exported.toSorted(byName).map((alias) => printExport(alias, resolve(alias), entry)),
    ...(mentioned.length > 0 ? ['// Not exported, but part of the types above.'] : []),
    ...mentioned.map(printMentioned),
  ].join('\n\n');
}
