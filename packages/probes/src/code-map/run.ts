import type {
  Diagnostic,
  Findings,
  ProbeContext,
  ProbeFiles,
  RepoSnapshot,
} from '@codegenie/probe-contract';
import { compileGenerated, readAttributes } from '../language-detection/path-traits';
import { sortedBy } from '../rows';
import type { Facts, FileRow, ImportRow } from './facts';
import { linksOf } from './import-graph';
import type { Outline, SourceLanguage } from './language';
import { LANGUAGES } from './languages';
import { outlineReader } from './outline-reader';
import { pageRank } from './page-rank';

export { schema, summarySchema } from './facts';
export { summarize } from './summary';

type Unranked = Omit<FileRow, 'rank'>;

async function mapLanguage(
  language: SourceLanguage,
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<{ rows: Unranked[]; imports: ImportRow[] }> {
  const [rows, outlines] = [[] as Unranked[], new Map<string, Outline>()];
  for (const file of files.list(...language.sources)) {
    const role = files.roleOf(file);
    if (role === 'fixture' || role === 'vendored') continue;
    const parsed = await files.parse(file, outlineReader(language, file));
    if (!parsed.ok) warnings.push(parsed.problem);
    if (!parsed.ok || !parsed.value) continue;
    const { outline, ...identity } = parsed.value;
    if (outline) outlines.set(file, outline);
    rows.push({ file, ...identity, role, exports: outline?.exports ?? [] });
  }
  return {
    rows,
    imports: outlines.size === 0 ? [] : await language.resolve({ files, outlines, warnings }),
  };
}

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Findings<Facts>> {
  const { attributesOf, warnings } = await readAttributes(ctx.files);
  const isGenerated = compileGenerated();
  const maps: Awaited<ReturnType<typeof mapLanguage>>[] = [];
  for (const language of LANGUAGES) maps.push(await mapLanguage(language, ctx.files, warnings));
  const rows = sortedBy(
    maps.flatMap((map) => map.rows),
    ({ file }) => [file],
  );
  const imports = sortedBy(
    maps.flatMap((map) => map.imports),
    ({ file, line }) => [file, line],
  );
  const ranks = pageRank(
    linksOf(
      rows.map(({ file }) => file),
      imports,
    ),
  );
  const files = rows.map(({ file, language, role, generated, exports }, position) => ({
    file,
    language,
    role,
    generated: isGenerated(file, attributesOf(file)) ?? generated,
    rank: ranks[position] ?? 0,
    exports: sortedBy(exports, ({ line, name }) => [line, name]),
  }));
  return { files, imports, warnings };
}
