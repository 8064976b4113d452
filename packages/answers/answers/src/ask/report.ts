import { factsOf, type WithGaps } from '@codegenie/answer-kit';
import { report, reportGaps, type ReportOptions } from '@codegenie/report';
import type { Context } from '../catalog/define-answer';
import { withImportsOf } from '../symbols/with-imports';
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
  const { packages } = factsOf(knowledge, 'dependencies');
  const ecosystems = new Set(packages.map(({ ecosystem }) => ecosystem));
  const whole = await withImportsOf(ecosystems, context, knowledge);
  return {
    html: report(whole, { ...input, commit: knowledge.gitCommit, vulnerabilities }),
    gaps,
  };
}

export function describe({ html }: ReportAnswer): string {
  return html;
}
