import type { Diagnostic, Findings, ProbeContext, RepoSnapshot } from '@codegenie/probe-contract';
import type { Facts } from './facts';
import { isCode, knownExtensionOf, languagesWithExtension } from './languages';
import { totalsOf, type CountedFile } from './totals';

export { schema, summarySchema } from './facts';
export { summarize } from './totals';

export async function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  const counted: CountedFile[] = [];
  const warnings: Diagnostic[] = [];
  for (const path of files.list()) {
    const candidates = languagesWithExtension(knownExtensionOf(path));
    const language = candidates.find(isCode);
    if (!language || path.endsWith('.md') || !(await files.follow(path))) continue;
    const read = await files.read(path);
    if (!read.ok) warnings.push(read.problem);
    else {
      const lines = read.value.filter((byte) => byte === 10).length;
      counted.push({ language, bytes: read.value.length, lines });
    }
  }
  return { ...totalsOf(counted), warnings };
}
