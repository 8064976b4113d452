import type { WithGaps } from '@codegenie/answer-kit';
import { report, reportGaps, type ReportOptions } from '@codegenie/report';
import type { Context } from '../catalog/define-answer';

export type ReportAnswer = WithGaps<{ readonly html: string }>;

export async function ask(
  context: Context,
  input: Omit<ReportOptions, 'commit'>,
): Promise<ReportAnswer> {
  const knowledge = await context.know();
  return {
    html: report(knowledge, { ...input, commit: knowledge.gitCommit }),
    gaps: reportGaps(knowledge),
  };
}

export function describe({ html }: ReportAnswer): string {
  return html;
}
