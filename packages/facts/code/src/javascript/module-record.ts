// The parser's module record lists what is imported and exported, at a third of the cost of its tree.
import type { EcmaScriptModule, ParseResult, StaticExportEntry } from 'oxc-parser';
import { declaredKinds } from './declarations';
import type { FoundExport, FoundImport } from './found';

const PLAIN_LITERAL = /^(?:'[^'\\]*'|"[^"\\]*"|`[^`\\$]*`)$/;
const KEYWORD =
  /^(?:(?:declare|abstract|async|const(?=\s+enum\b))\s+){0,2}(function|class|const|let|var|interface|type|enum|namespace|module|import)\b/;
const KEYWORD_REACH = 80;
const KIND_BY_KEYWORD = new Map([
  ['module', 'namespace'],
  ['import', 're-export'],
]);

function kindOf(entries: readonly { isType: boolean }[]): FoundImport['kind'] {
  return entries.every(({ isType }) => isType) ? 'type' : 'static';
}

/** Each `import()` of a plain literal, by the offset of its keyword. Any other needs the tree. */
export function plainDynamicImports(
  record: EcmaScriptModule,
  text: string,
): Map<number, FoundImport> {
  const found = new Map<number, FoundImport>();
  for (const { start: keyword, moduleRequest } of record.dynamicImports) {
    const { start, end } = moduleRequest;
    if (PLAIN_LITERAL.test(text.slice(start, end)))
      found.set(keyword, { start, specifier: text.slice(start + 1, end - 1), kind: 'dynamic' });
  }
  return found;
}

export function importsInRecord(record: EcmaScriptModule, text: string): FoundImport[] {
  const found = new Map<number, FoundImport>();
  for (const { entries } of record.staticExports) {
    const request = entries[0]?.moduleRequest;
    if (!request) continue;
    const { start, value: specifier } = request;
    found.set(start, { start, specifier, kind: kindOf(entries) });
  }
  // These come second: the record also lists `import { a } from 'b'; export { a }` as a re-export.
  for (const { start: opening, moduleRequest, entries } of record.staticImports) {
    const { start, value: specifier } = moduleRequest;
    const bare = /^import\s+type\b/.test(text.slice(opening, start)) ? 'type' : 'static';
    found.set(start, { start, specifier, kind: entries.length > 0 ? kindOf(entries) : bare });
  }
  return [...found.values(), ...plainDynamicImports(record, text).values()];
}

export function exportsInRecord(parsed: ParseResult, text: string): FoundExport[] {
  let declared: ReadonlyMap<string, string> | undefined;

  function localKind({ start, localName }: StaticExportEntry): string {
    // The entry of `export const a` starts at its keyword, and that of `export { a }` at its name.
    const keyword =
      start === localName.start
        ? undefined
        : KEYWORD.exec(text.slice(start, start + KEYWORD_REACH))?.[1];
    if (keyword) return KIND_BY_KEYWORD.get(keyword) ?? keyword;
    declared ??= declaredKinds(parsed.program);
    return declared.get(localName.name ?? '') ?? 'value';
  }

  return parsed.module.staticExports
    .flatMap(({ entries }) => entries)
    .map((entry): FoundExport => {
      const { exportName, moduleRequest } = entry;
      const start = exportName.start ?? entry.start;
      if (exportName.start === null && moduleRequest)
        return { name: '*', kind: 're-export', start, from: moduleRequest.value };
      const name = exportName.name ?? 'default';
      if (moduleRequest) return { name, kind: 're-export', start };
      return { name, kind: name === 'default' ? 'default' : localKind(entry), start };
    })
    .sort((a, b) => a.start - b.start);
}
