import { report, type ReportOptions } from '@codegenie/report';
import type { Context } from '../catalog/define-answer';

export type ReportAnswer = { readonly html: string };

export async function ask(
  context: Context,
  input: Omit<ReportOptions, 'commit'>,
): Promise<ReportAnswer> {
  const knowledge = await context.know();
  return { html: report(knowledge, { ...input, commit: knowledge.gitCommit }) };
}

export function describe({ html }: ReportAnswer): string {
  return html;
}
