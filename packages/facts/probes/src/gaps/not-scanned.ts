// What the listing left out, and so no probe saw.
import { LANGUAGES } from '@codegenie/code/languages';
import { LOCK_FILES, MANIFEST_FILES } from '@codegenie/lockfiles/files';
import { compileGlobs } from '@codegenie/path-patterns';
import type { Gap as Unlisted, ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import { PIPELINE_FILES } from '../ci/inputs';
import type { Gap, Topic } from './facts';
import { ecosystemsOfFile } from './unreadable';

const ANYTHING: readonly Topic[] = [
  'packages',
  'projects',
  'runtimes',
  'imports',
  'tests',
  'images',
];

const WORDING: Readonly<Record<Unlisted['reason'], readonly [message: string, remedy: string]>> = {
  submodule: ['what a submodule holds', 'check it out, and ask again with -C and its path'],
  nested_repository: ['what a nested repository holds', 'ask again with -C and its path'],
  sparse: ['what is outside the sparse checkout', 'run "git sparse-checkout disable"'],
  unreadable: ['what is in a path that cannot be opened', 'check its permissions'],
  too_large: ['what is in a file that is too large to read', 'read the file'],
  symlink: ['what a symbolic link leads to, since none is followed', 'read its target'],
};

function compileTopics(): (unlisted: Unlisted) => readonly Topic[] {
  const isManifest = compileGlobs([...MANIFEST_FILES, ...LOCK_FILES]);
  const isSource = compileGlobs(LANGUAGES.flatMap(({ sources }) => sources));
  const pipelines = Object.values(PIPELINE_FILES).map((globs) => compileGlobs(globs));
  return ({ file, reason }) => {
    if (reason === 'submodule' || reason === 'nested_repository') return ANYTHING;
    if (isManifest(file)) return ['packages', 'projects', 'runtimes'];
    if (pipelines.some((matches) => matches(file))) return ['ci', 'runtimes', 'images'];
    // A link to a source file mostly stays in the repository, where that file is read.
    if (isSource(file)) return reason === 'symlink' ? [] : ['imports'];
    return reason === 'unreadable' || reason === 'sparse' ? ANYTHING : [];
  };
}

export function listingGaps(files: ProbeFiles): Gap[] {
  const { gaps } = files.listingReport();
  if (gaps.length === 0) return [];
  const topicsOf = compileTopics();
  const rows = gaps.flatMap(({ file, reason }) => {
    const hides = topicsOf({ file, reason });
    // A folder's role is that of what it holds.
    const role = files.roleOf(hides === ANYTHING ? `${file}/_` : file);
    return hides.length === 0 ? [] : [{ file, reason, hides, role }];
  });
  // A sparse checkout can leave out most of a repository.
  const groups = groupedBy(rows, ({ file, reason, role }) =>
    reason === 'sparse' ? `/${role}` : file,
  );
  return Array.from(groups.values(), (same): Gap => {
    const [{ file, reason, role }] = same;
    const [message, remedy] = WORDING[reason];
    const ecosystems = same.length === 1 ? ecosystemsOfFile(file) : [];
    return {
      kind: 'not_scanned',
      message,
      remedy,
      hides: [...new Set(same.flatMap(({ hides }) => hides))],
      ...(ecosystems.length > 0 && same[0].hides !== ANYTHING && { ecosystems }),
      ...(same.length > 1 && { files: same.length }),
      role,
      file,
    };
  });
}
