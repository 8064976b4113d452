// The one rule for which gaps an answer has to own up to. Every surface asks here.
import type { ProbeOutput, Role } from '@codegenie/probe-contract';
import type { Facts as Languages } from '../language-detection/facts';
import type { Facts, Gap, Topic } from './facts';
import { gaps as probe } from './probe';
import { scriptGaps } from './scripts';
import { unreadLanguageOf } from './unread-languages';
import { ecosystemsOfFile, warningGaps } from './unreadable';

/** What an answer rests on. Each further field narrows it. */
export interface Question {
  /** By default, all. */
  readonly topics?: readonly Topic[];
  /** It is about packages of these purl types. */
  readonly ecosystems?: readonly string[];
  /** It is about these packages. */
  readonly packages?: readonly string[];
  /** It is about these files, and whatever could import them. */
  readonly files?: readonly string[];
  /** It is about this folder. */
  readonly within?: string;
  /** Transitive packages cannot change it. */
  readonly isDirectOnly?: boolean;
  /** It takes in examples, fixtures and vendored code. */
  readonly all?: boolean;
}

/** Those that the `gaps` probe recorded, and those from the probes that it does not wait for. */
export function recordedGaps(
  outputs: Readonly<Record<string, ProbeOutput | undefined>>,
  roleOf: (file: string) => Role,
): Gap[] {
  const { gaps: recorded } = (outputs.gaps?.rawArtifacts ?? {}) as Partial<Facts>;
  const languages = outputs.language_detection?.rawArtifacts as Languages | undefined;
  const others = Object.entries(outputs).filter(
    ([name]) => !recorded || !probe.uses.includes(name),
  );
  return [
    ...(recorded ?? []),
    ...scriptGaps(languages, roleOf),
    ...warningGaps(Object.fromEntries(others), roleOf),
  ];
}

function overlaps(
  some: readonly string[] | undefined,
  others: readonly string[] | undefined,
): boolean {
  return !some || !others || some.some((one) => others.includes(one));
}

function isNear({ kind, file, files = 1 }: Gap, folder: string): boolean {
  if (folder === '.' || kind === 'sub_folder' || files > 1) return true;
  return file === folder || file.startsWith(`${folder}/`);
}

/** The gaps that could change the answer to this question. */
export function selectGaps(gaps: readonly Gap[], question: Question): Gap[] {
  const { topics, packages, files, within = '.', isDirectOnly = false, all = false } = question;
  const ecosystems = files ? [...new Set(files.flatMap(ecosystemsOfFile))] : question.ecosystems;
  const languages = new Set(files?.flatMap((file) => unreadLanguageOf(file)?.name ?? []));
  const named = new Set(files);
  const bears = (gap: Gap): boolean => {
    if (!overlaps(gap.hides, topics)) return false;
    if (named.has(gap.file)) return true;
    if (gap.role !== 'main' && !all) return false;
    if (gap.language !== undefined && languages.has(gap.language)) return true;
    if (isDirectOnly && gap.kind === 'no_lock') return false;
    return (
      overlaps(gap.ecosystems, ecosystems) &&
      overlaps(gap.packages, packages) &&
      isNear(gap, within)
    );
  };
  return gaps.filter(bears);
}
