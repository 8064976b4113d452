import { CodegenieError } from '@codegenie/errors';
import { notListed } from '../declines';

/**
 * The versions in the first source that lists any. One that cannot be reached is passed over, since
 * builds name repositories that are long gone. If none answers, no version is guessed.
 */
export async function versionsFrom<Source extends { readonly url: string }>(
  name: string,
  sources: readonly Source[],
  ask: (source: Source) => Promise<string[]>,
): Promise<string[]> {
  let failure: CodegenieError | undefined;
  for (const source of sources) {
    try {
      const versions = await ask(source);
      if (versions.length > 0) return versions;
    } catch (error) {
      if (!(error instanceof CodegenieError) || error.code !== 'REGISTRY_UNAVAILABLE') throw error;
      failure ??= error;
    }
  }
  throw (
    failure ??
    notListed(
      name,
      sources.map(({ url }) => url),
    )
  );
}
