import type { WithGaps } from '@codegenie/answer-kit';
import { report, reportGaps, type ReportOptions } from '@codegenie/report';
import type { Context } from '../catalog/define-answer';
import { vulnerabilitiesForPage } from '../vulns/for-page';
import { vulnsIn } from './vulns';

export type ReportAnswer = WithGaps<{ readonly html: string }>;

export async function ask(
  context: Context,
  input: Omit<ReportOptions, 'commit'> & { readonly time?: Date },
): Promise<ReportAnswer> {
  const knowledge = await context.know();
  const gaps = reportGaps(knowledge);
  const found = await context.withAdvisories((store) =>
    vulnsIn(knowledge, store, context, { time: input.time }),
  );
  const checked = found.checked.map(({ ecosystem }) => ecosystem);
  const vulnerabilities = vulnerabilitiesForPage(found, checked);
  return {
    html: report(knowledge, { ...input, commit: knowledge.gitCommit, vulnerabilities }),
    gaps,
  };
}

export function describe({ html }: ReportAnswer): string {
  return html;
}
