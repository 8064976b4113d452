import { describeGaps, factsOf, filesNamed, section, type WithGaps } from '@codegenie/answer-kit';
import { decodeText } from '@codegenie/parsers/text';
import type { Context, Description } from '../catalog/define-answer';
import { describeImpact } from '../impact/describe';
import { editOf, type Edit, type Evidence } from '../impact/evidence';
import { gapsAround, gapsOfUnrunTests } from '../impact/gaps';
import { impact, type ImpactAnswer } from '../impact/impact';
import { impactMarkdown } from '../impact/markdown';
import { shellLineOf } from '../impact/runs';
import { symbolsOf } from '../symbols/open';
import { readText, textReaderIn } from '../symbols/source-text';
import { knowWithSetAside } from '../symbols/with-set-aside';

export { notesOn } from '../impact/describe';

interface Input {
  readonly files?: readonly string[];
  readonly since?: string;
  readonly top?: number;
  readonly wide?: boolean;
  readonly format?: 'text' | 'paths' | 'commands' | 'markdown';
}

type Known = Awaited<ReturnType<typeof knowWithSetAside>>['knowledge'];

/** With more, a change is too wide for its lines to say which tests come first. */
const MOST_EDITED_FILES = 300;

/** What only the old commit can say: which lines changed, and which packages moved. */
async function sinceCommit(
  context: Context,
  knowledge: Known,
  base: string,
  changed: readonly string[],
): Promise<Evidence> {
  const { packages } = factsOf(knowledge, 'dependencies');
  const declaring = new Set(
    packages.flatMap(({ file, declared_by: all }) => [file, ...all.map((one) => one.file)]),
  );
  const old = await context.readCommitted(base, changed.slice(0, MOST_EDITED_FILES));
  const edits = new Map<string, Edit>();
  for (const [file, bytes] of old) {
    const edit = editOf(decodeText(bytes), readText(knowledge.root, file));
    if (edit) edits.set(file, edit);
  }
  if (!changed.some((file) => declaring.has(file))) return { edits };
  return {
    edits,
    packagesBefore: await context.know({ probes: ['dependencies'], ref: base, partialClone: true }),
  };
}

/** With neither files nor a ref, it takes all uncommitted changes. */
export async function ask(
  context: Context,
  { files = [], since, top, wide }: Input,
): Promise<WithGaps<ImpactAnswer>> {
  const ref = since ?? (files.length > 0 ? undefined : 'HEAD');
  const { base, changed = [] } = ref === undefined ? {} : await context.changesSince(ref);
  const { knowledge, symbols } = await knowWithSetAside(context);
  const named = filesNamed(knowledge, files);
  // Only the old commit still knows what imported a file that is gone. The files that a partial
  // clone lacks of it have changed since, so they are reached without their old imports.
  const present = new Set(knowledge.files);
  const before = changed.every((file) => present.has(file))
    ? undefined
    : await knowWithSetAside(context, { probes: ['code_map'], ref: base, partialClone: true });
  const unnamed = changed.filter((file) => !named.includes(file));
  const answer = impact(knowledge, [...named, ...changed], before?.knowledge, {
    ...(base !== undefined && (await sinceCommit(context, knowledge, base, unnamed))),
    symbols:
      named.length + changed.length > 0
        ? (symbols ?? symbolsOf(await context.know({ probes: ['symbols'] })))
        : undefined,
    read: textReaderIn(knowledge.root),
    top,
    wide,
  });
  const gaps = [
    ...gapsAround(knowledge, answer.changed),
    ...gapsOfUnrunTests(knowledge, answer.reached),
  ];
  return { ...answer, gaps };
}

export function describe(answer: WithGaps<ImpactAnswer>, { format }: Input): Description {
  if (format === 'markdown') return impactMarkdown(answer);
  if (format === 'commands')
    return section(
      '',
      (answer.commands ?? []).map((one) => [shellLineOf(one)]),
    );
  if (format !== 'paths') return [...describeImpact(answer), ...describeGaps(answer.gaps)];
  return section(
    '',
    (answer.ranked ?? []).map(({ file }) => [file]),
  );
}
