import type { Knowledge } from '@codegenie/answer-kit';
import { sortedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { markup } from './markup';
import { REPORT_NEEDS } from './needs';
import { codeLines, counted, numeral, place, table, type Chapter } from './widgets';

export function ownersChapter({ owners, rules }: BuiltInFacts['ownership']): Chapter {
  const shares = sortedBy(owners, ({ files }) => [-files]).map(({ name, files }) => [
    name,
    numeral(files),
  ]);
  const written = rules.map((rule) => [
    codeLines([rule.pattern]),
    rule.owners.join(', ') || 'no one',
    place(rule),
  ]);
  return {
    title: 'Owners',
    summary:
      rules.length === 0
        ? 'No CODEOWNERS rules'
        : `${counted(owners.length, 'owner')}, ${counted(rules.length, 'rule')}`,
    body: [
      table('Files by owner', ['Owner', 'Files'], shares),
      table('Rules', ['Pattern', 'Owners', 'Where'], written),
    ],
  };
}

export function warningsChapter({ outputs }: Knowledge): Chapter {
  const rows = REPORT_NEEDS.flatMap((probe) =>
    (outputs[probe]?.warnings ?? []).map(({ code, message, file, line }) => [
      markup`${message}<small>${probe} · ${code}</small>`,
      file !== undefined && place({ file, line }),
    ]),
  );
  return {
    title: 'Warnings',
    summary: rows.length === 0 ? 'None' : counted(rows.length, 'warning'),
    body: table('From the probes behind this page', ['Warning', 'Where'], rows),
  };
}
