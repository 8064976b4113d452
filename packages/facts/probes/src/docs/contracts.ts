import { ok } from '@codegenie/errors';
import { at, parseJson, parseYamlDocuments, textOf } from '@codegenie/parsers';
import { textReader } from '@codegenie/probe-kit';
import type { Details } from './facts';
import { plainTitle } from './plain-text';

const GRAPHQL_NON_CODE = /"""[^]*?(?:"""|$)|"[^"\n]*"|#.*/g;

const GRAPHQL_DEFINITION =
  /^[ \t]*(?:extend[ \t]+)?(?:(?:type|interface|input|enum|union|scalar)[ \t]+\w|schema\b)/m;

/** Inside braces, `type` and `input` are ordinary names of fields. */
function outsideBraces(code: string): string {
  let outside = '';
  let depth = 0;
  for (const [piece] of code.matchAll(/[{}]|[^{}]+/g)) {
    if (piece === '{') depth += 1;
    else if (piece === '}') depth -= 1;
    else if (depth === 0) outside += `${piece}\n`;
  }
  return outside;
}

export const protobuf = textReader<Details>('protobuf', (text) => {
  const code = text.replace(/"[^"\n]*"|'[^'\n]*'|\/\*[^]*?(?:\*\/|$)|\/\/.*/g, '');
  return ok({
    format: 'protobuf',
    title: plainTitle(/(?:^|;)[ \t]*package\s+([\w.]+)/m.exec(code)?.[1]),
  });
});

/** A file of queries uses a contract, and is not one. */
export const graphql = textReader<Details>('graphql', (text) => {
  const code = outsideBraces(text.replace(GRAPHQL_NON_CODE, ''));
  return ok(GRAPHQL_DEFINITION.test(code) ? { format: 'graphql' } : null);
});

export const openApi = textReader<Details>('openapi', (text) => {
  const isJson = text.trimStart().startsWith('{');
  const claim = isJson
    ? /"(?:openapi|swagger)"\s*:\s*"[23]/
    : /^["']?(?:openapi|swagger)["']? *: *["']?[23]/m;
  if (!claim.test(text)) return ok(null);
  const parsed = isJson ? parseJson(text) : parseYamlDocuments(text);
  if (!parsed.ok) return parsed;
  const root = [parsed.value]
    .flat()
    .find((node) => at(node, 'info') && (at(node, 'openapi') ?? at(node, 'swagger')));
  return ok(
    root ? { format: 'openapi', title: plainTitle(textOf(at(root, 'info', 'title'))) } : null,
  );
});
