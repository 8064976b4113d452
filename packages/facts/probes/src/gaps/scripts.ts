import type { Role } from '@codegenie/probe-contract';
import type { Facts as Languages } from '../language-detection/facts';
import type { Gap } from './facts';

/** The `gaps` probe does not record these, since every edit would then make it run. */
export function scriptGaps(
  languages: Languages | undefined,
  roleOf: (file: string) => Role,
): Gap[] {
  return (languages?.script_manifests ?? []).map(({ file, ecosystem, digest }) => ({
    kind: 'unread_format',
    message: `the ${ecosystem} packages that a script lists for itself, which are not read`,
    remedy: 'read the comment at its top',
    hides: ['packages'],
    ecosystems: [ecosystem],
    digest,
    role: roleOf(file),
    file,
  }));
}
