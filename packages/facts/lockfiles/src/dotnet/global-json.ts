import { ok } from '@codegenie/errors';
import { at, entriesOf, parseJsonc, textOf } from '@codegenie/parsers';
import { fileIn, upwardsFrom } from '../folders';
import { textFormat } from '../format';
import type { Foundation } from '../model';
import type { Repository } from '../repository';

type Facts = {
  readonly sdks: readonly Omit<Foundation, 'file'>[];
  /** In that mode, `dotnet test` takes a project or a solution only after an option. */
  readonly usesTestingPlatform: boolean;
};

export type GlobalSettings = Omit<Facts, 'sdks'> & { readonly sdks: readonly Foundation[] };

const NOTHING = { sdks: [], usesTestingPlatform: false };

const globalJson = textFormat<Facts>('dotnet-global-json', [], (text) => {
  // Other programs have a global.json too, and theirs is no concern of ours.
  if (!/"(?:msbuild-sdks|runner)"/.test(text)) return ok(NOTHING);
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const runner = textOf(at(parsed.value, 'test', 'runner'));
  return ok({
    sdks: entriesOf(at(parsed.value, 'msbuild-sdks')).map(([name, node]) => ({
      name,
      version: textOf(node) ?? '',
      line: node.line,
    })),
    usesTestingPlatform: runner?.toLowerCase() === 'microsoft.testing.platform',
  });
});

/** Those of the nearest `global.json` at or above a folder. */
export async function globalSettingsOf(
  repository: Repository,
  folder: string,
): Promise<GlobalSettings> {
  for (const file of upwardsFrom(folder).map((one) => fileIn(one, 'global.json'))) {
    if (!repository.has(file) || !(await repository.follow(file))) continue;
    const facts = (await repository.read(globalJson, file)) ?? NOTHING;
    return { ...facts, sdks: facts.sdks.map((sdk) => ({ ...sdk, file })) };
  }
  return NOTHING;
}
