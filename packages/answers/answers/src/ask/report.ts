import { factsOf, type WithGaps } from '@codegenie/answer-kit';
import { report, reportGaps, type ReportOptions } from '@codegenie/report';
import type { Context } from '../catalog/define-answer';
import { withImportsOf } from '../symbols/with-imports';
import { vulnerabilitiesForPage } from '../vulns/for-page';
import { shippedFilesIn } from '../vulns/shipped-files';
import { vulnsIn } from './vulns';

export type ReportAnswer = WithGaps<{ readonly html: string }>;

export async function ask(
  context: Context,
  input: Omit<ReportOptions, 'commit'> & { readonly time?: Date },
): Promise<ReportAnswer> {
  const knowledge = await context.know();
  const gaps = reportGaps(knowledge);
  const { found, hasAdvisories } = await context.withAdvisories(async (store) => ({
    found: await vulnsIn(knowledge, store, context, { time: input.time }),
    hasAdvisories: store !== undefined,
  }));
  const checked = found.checked.map(({ ecosystem }) => ecosystem);
  const vulnerabilities = { ...vulnerabilitiesForPage(found, checked), hasAdvisories };
  const { packages } = factsOf(knowledge, 'dependencies');
  const ecosystems = new Set(packages.map(({ ecosystem }) => ecosystem));
  const whole = await withImportsOf(ecosystems, context, knowledge);
  const { isProduct } = shippedFilesIn(whole);
  return {
    html: report(whole, { ...input, commit: knowledge.gitCommit, vulnerabilities, isProduct }),
    gaps,
  };
}

export function describe({ html }: ReportAnswer): string {
  return html;
}
