import { err, ok } from '@codegenie/errors';
import { attributeOf, children, parseXml, type XmlElement } from '@codegenie/parsers';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { readEach, sortedBy, textReader } from '@codegenie/probe-kit';
import type { Facts } from './facts';
import { COBERTURA_FILES, LCOV_FILES } from './inputs';

type Report = Omit<Facts['coverage'][number], 'file' | 'role'>;

function percent(hit: number, all: number): number | null {
  const share = hit / all;
  return share >= 0 && share <= 1 ? Math.round(share * 10_000) / 100 : null;
}

/** Lines or branches. One that several records name counts once, and is hit if any of them hit it. */
class Tally {
  private readonly hits = new Map<string, boolean>();
  private readonly detailed = new Set<string>();
  private readonly totals = new Map<string, { hit: number; all: number }>();

  mark(source: string, place: string, times: string | undefined): void {
    const key = `${source}\n${place}`;
    this.detailed.add(source);
    this.hits.set(key, this.hits.get(key) === true || Number(times) > 0);
  }

  total(source: string, part: 'hit' | 'all', count: string): void {
    this.totals.set(source, { hit: 0, all: 0, ...this.totals.get(source), [part]: Number(count) });
  }

  percent(): number | null {
    const plain = [...this.totals].filter(([source]) => !this.detailed.has(source));
    return percent(
      plain.reduce((sum, [, { hit }]) => sum + hit, [...this.hits.values()].filter(Boolean).length),
      plain.reduce((sum, [, { all }]) => sum + all, this.hits.size),
    );
  }
}

const lcov = textReader<Report | null>('lcov', (text) => {
  const lines = new Tally();
  const branches = new Tally();
  let source = '';
  for (const [, key = '', value = ''] of text.matchAll(/^(SF|DA|BRDA|L[FH]|BR[FH]):(.*)/gm)) {
    const fields = value.split(',');
    if (key === 'SF') source = value;
    else if (key === 'DA') lines.mark(source, fields[0] ?? '', fields[1]);
    else if (key === 'BRDA') branches.mark(source, fields.slice(0, -1).join(), fields.at(-1));
    else
      (key.startsWith('L') ? lines : branches).total(
        source,
        key.endsWith('H') ? 'hit' : 'all',
        value,
      );
  }
  if (source === '' && text.trim() !== '')
    return err({ code: 'BAD_SYNTAX', message: 'it has no lcov record' });
  return ok({ format: 'lcov', line_pct: lines.percent(), branch_pct: branches.percent() });
});

function stated(root: XmlElement, unit: string, plural: string): number | null {
  const number = (name: string): number => Number(attributeOf(root, name) ?? NaN);
  const all = number(`${plural}-valid`);
  if (all === 0) return null;
  return percent(number(`${plural}-covered`), all) ?? percent(number(`${unit}-rate`), 1);
}

const cobertura: FileReader<Report | null> = {
  id: 'cobertura',
  parse(bytes) {
    const parsed = parseXml(bytes);
    if (!parsed.ok) return parsed;
    const root = parsed.value;
    // Clover and JaCoCo reports go by the same file names.
    if (root.name !== 'coverage' || children(root, 'project').length > 0) return ok(null);
    const lines = new Tally();
    for (const one of children(root, 'packages', 'package', 'classes', 'class'))
      for (const line of children(one, 'lines', 'line'))
        lines.mark(
          attributeOf(one, 'filename') ?? '',
          attributeOf(line, 'number') ?? '',
          attributeOf(line, 'hits'),
        );
    return ok({
      format: 'cobertura',
      line_pct: stated(root, 'line', 'lines') ?? lines.percent(),
      branch_pct: stated(root, 'branch', 'branches'),
    });
  },
};

export async function findCoverage(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Facts['coverage']> {
  const rows = [
    ...(await readEach(files, files.list(...LCOV_FILES), lcov, warnings)),
    ...(await readEach(files, files.list(...COBERTURA_FILES), cobertura, warnings)),
  ].flatMap(([file, report]) => (report ? [{ file, ...report, role: files.roleOf(file) }] : []));
  return sortedBy(rows, ({ file }) => [file]);
}
