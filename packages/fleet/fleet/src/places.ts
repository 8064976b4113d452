import { userFolders } from '@codegenie/config';
import type { Environment } from '@codegenie/exec-allowlist';

export { absolutePath } from '@codegenie/config';

export interface Places {
  readonly home: string;
  /** Holds `repos.txt` and `fleet.yaml`. */
  readonly config: string;
  /** Holds all that the fleet writes. */
  readonly state: string;
}

export function placesIn(env: Environment): Places {
  const { home, config, cache } = userFolders(env);
  return { home, config, state: cache };
}
