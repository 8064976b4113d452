// git refuses a repository that another user owns, unless the user's own config lists it under
// `safe.directory`. CI containers often say so through the environment, which we withhold from git
// because other settings there can run programs. So that one setting is picked out and passed on.
import { join } from 'node:path';

const SETTING = 'safe.directory';

type Environment = Readonly<Record<string, string | undefined>>;

/** Reads the values of one setting from a config file. */
type FileReader = (file: string, setting: string) => Promise<string[]>;

function fromNumberedPairs(env: Environment): string[] {
  const count = Number(env.GIT_CONFIG_COUNT ?? 0);
  const values: string[] = [];
  for (let index = 0; index < count; index += 1) {
    const key = env[`GIT_CONFIG_KEY_${index}`];
    if (key === undefined) break;
    if (key.toLowerCase() === SETTING) values.push(env[`GIT_CONFIG_VALUE_${index}`] ?? '');
  }
  return values;
}

/** `git -c` hands settings to hooks and aliases as shell words: `'key'='value'` or `'key=value'`. */
function fromParameters(env: Environment): string[] {
  const words = env.GIT_CONFIG_PARAMETERS?.match(/(?:'[^']*'|\\.|=)+/g) ?? [];
  return words
    .map((word) => word.replace(/'([^']*)'|\\(.)/g, '$1$2'))
    .filter((setting) => setting.toLowerCase().startsWith(`${SETTING}=`))
    .map((setting) => setting.slice(SETTING.length + 1));
}

function configFilesOf(env: Environment): string[] {
  const inXdg = env.XDG_CONFIG_HOME ? join(env.XDG_CONFIG_HOME, 'git/config') : undefined;
  return [env.GIT_CONFIG_SYSTEM, env.GIT_CONFIG_GLOBAL ?? inXdg].flatMap((file) => file || []);
}

/** The options that repeat each value, in git's own order, since an empty one cancels those before it. */
export async function safeDirectoryOptions(env: Environment, read: FileReader): Promise<string[]> {
  const inFiles = await Promise.all(configFilesOf(env).map((file) => read(file, SETTING)));
  return [...inFiles.flat(), ...fromNumberedPairs(env), ...fromParameters(env)].flatMap((value) => [
    '-c',
    `${SETTING}=${value}`,
  ]);
}
