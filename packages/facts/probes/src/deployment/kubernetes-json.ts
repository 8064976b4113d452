import { ok } from '@codegenie/errors';
import { itemsOf, parseJson } from '@codegenie/parsers';
import type { ProbeFiles } from '@codegenie/probe-contract';
import { sortedOnce, textReader } from '@codegenie/probe-kit';
import { JSON_MANIFESTS } from './inputs';
import { resourcesIn, TEMPLATE_SYNTAX, type WrittenResource } from './kubernetes';

const STRING_OR_BRACKET = /"[^"\\]*(?:\\[^][^"\\]*)*"?|[{}[\]]/g;

/** kubectl reads one object after another from a file. As a list, they keep their lines. */
function asList(stream: string): string {
  let depth = 0;
  let count = 0;
  const items = stream.replace(STRING_OR_BRACKET, (token) => {
    if (token === '}' || token === ']') depth -= 1;
    else if ((token === '{' || token === '[') && depth++ === 0 && count++ > 0) return `,${token}`;
    return token;
  });
  return `[${items}]`;
}

export const kubernetesJson = textReader<WrittenResource[]>('kubernetes-json', (text) => {
  if (!['"apiVersion"', '"kind"'].every((key) => text.includes(key))) return ok([]);
  const parsed = parseJson(asList(text));
  if (parsed.ok) return ok(itemsOf(parsed.value).flatMap(resourcesIn));
  // Azure's templates have the same two keys, and may hold comments.
  const isSomethingElse = TEMPLATE_SYNTAX.test(text) || text.includes('"$schema"');
  return parsed.problem.code === 'BAD_SYNTAX' && isSomethingElse ? ok([]) : parsed;
});

/** The likely files, and those among `named` that are JSON and exist. */
export async function jsonCandidates(
  files: ProbeFiles,
  named: readonly string[],
): Promise<string[]> {
  const followed: string[] = [];
  for (const path of named)
    if (path.endsWith('.json') && (await files.follow(path))) followed.push(path);
  return sortedOnce([...files.list(...JSON_MANIFESTS), ...followed]);
}
