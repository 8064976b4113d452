import {
  compareText,
  type Diagnostic,
  type Findings,
  type ProbeContext,
  type ProbeFiles,
  type RepoSnapshot,
  type Schema,
} from '@codegenie/probe-contract';
import { compileGenerated, readAttributes } from '../language-detection/path-traits';
import { compiled } from '../compiled-schema';
import { schema as factsSchema, type Facts, type FileRow, type ImportRow } from './facts';
import { linksOf } from './import-graph';
import type { Outline, SourceLanguage } from './language';
import { LANGUAGES } from './languages';
import { pageRank } from './page-rank';
import { readOutlines } from './read-outlines';

export { summarySchema } from './facts';
export { summarize } from './summary';

export const schema: Schema<Facts> = compiled(factsSchema);

const MAPPED_ROLES = ['main', 'example'];

/** Its rows have no rank yet, and are `generated` by their content alone. */
async function mapLanguage(
  language: SourceLanguage,
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<{ rows: FileRow[]; imports: ImportRow[] }> {
  const [rows, outlines] = [[] as FileRow[], new Map<string, Outline>()];
  const paths = files
    .list(...language.sources)
    .filter((file) => MAPPED_ROLES.includes(files.roleOf(file)));
  for await (const { file, parsed } of readOutlines(language, files, paths)) {
    if (!parsed.ok) warnings.push(parsed.problem);
    if (!parsed.ok || !parsed.value) continue;
    const { outline, language: name, generated } = parsed.value;
    if (outline) outlines.set(file, outline);
    const exports = (outline?.exports ?? []).toSorted(
      (a, b) => a.line - b.line || compareText(a.name, b.name),
    );
    rows.push({ file, language: name, role: files.roleOf(file), generated, rank: 0, exports });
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
  const files = maps.flatMap((map) => map.rows).sort((a, b) => compareText(a.file, b.file));
  const imports = maps
    .flatMap((map) => map.imports)
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  const paths = files.map(({ file }) => file);
  const ranks = pageRank(linksOf(paths, imports));
  files.forEach((row, position) => {
    row.generated = isGenerated(row.file, attributesOf(row.file)) ?? row.generated;
    row.rank = ranks[position] ?? 0;
  });
  return { files, imports, warnings };
}
