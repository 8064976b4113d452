// The second step, for languages whose imports name files: where each import leads.
import type { JsonValue, ProbeFiles, Steps } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import type { Link } from '@codegenie/symbols/building';
import { NOT_FOUND } from '../resolution';
import type { Linker } from './symbol-language';
import { SYMBOL_LANGUAGES } from './languages';
import type { Importer } from './read-batches';
import { NO_ROWS, type Keep } from './rows';
import { leadsAside, type Target } from './set-aside';

interface Prepared {
  /** Changes whenever the same specifier could lead elsewhere. */
  readonly digest: string;
  linker(): Promise<Linker | undefined>;
}

async function prepare(
  steps: Steps,
  id: string,
  shared: ReadonlyMap<string, JsonValue>,
  round: number,
): Promise<Prepared> {
  const language = SYMBOL_LANGUAGES.find((one) => one.id === id);
  // The code map reports the settings that cannot be read.
  const build = async (files: ProbeFiles): Promise<Linker | undefined> =>
    (await language?.loadLinking?.())?.prepare({ files, shared, warnings: [] });
  let linker: Linker | undefined;
  const step = await steps.run(
    { name: `prepare ${round} ${id}`, given: [...shared] },
    async ({ files }) => {
      // Linking looks at the list of files later on, when no step would hear of it.
      files.has('');
      linker = await build(files);
      return linker?.basis ?? null;
    },
  );
  return {
    digest: step.value === null ? step.key + step.digest : step.digest,
    linker: async () => (linker ??= await build(step.files)),
  };
}

async function linksOf(
  importer: Importer | null,
  prepared: ReadonlyMap<string, Prepared>,
): Promise<Link[]> {
  if (!importer?.specifiers.length) return [];
  const { file, language, specifiers } = importer;
  const linker = await prepared.get(language)?.linker();
  const found = linker?.link(file, specifiers) ?? [];
  return specifiers.map((specifier, at) => {
    const { target, package: name } = found[at] ?? NOT_FOUND;
    const home = name === null ? undefined : linker?.homeOf?.(name, specifier, file);
    return { specifier, target, package: name, ...(home === undefined ? {} : { home }) };
  });
}

interface Importing {
  readonly name: string;
  readonly importers: readonly (Importer | null)[];
}

interface Round {
  readonly batches: readonly Importing[];
  readonly earlier: readonly Importing[];
  /** Tells its steps from those of another. */
  readonly round: number;
}

type Linked<Kept> = { part: Kept; aside: Target[] };

function asideAmong(
  links: readonly Link[],
  importer: Importer | null,
  files: ProbeFiles,
): Target[] {
  const language = SYMBOL_LANGUAGES.find(({ id }) => id === importer?.language);
  if (!language) return [];
  return links.flatMap(({ target }): Target[] =>
    target !== null && leadsAside(language, target, (path) => files.roleOf(path))
      ? [[language.id, target]]
      : [],
  );
}

function importersIn(batches: readonly Importing[]): Importer[] {
  return batches.flatMap(({ importers }) => importers.filter((one) => one !== null));
}

/** Links `batches`, in the light of the `earlier` ones too. */
export async function linkBatches<Kept extends JsonValue>(
  steps: Steps,
  { batches, earlier, round }: Round,
  keep: Keep<Kept>,
): Promise<Linked<Kept>[]> {
  const own = importersIn(batches);
  const byLanguage = groupedBy([...importersIn(earlier), ...own], ({ language }) => language);
  const prepared = new Map<string, Prepared>();
  for (const id of new Set(own.map(({ language }) => language))) {
    const shared = new Map(byLanguage.get(id)?.map((one) => [one.file, one.shared]));
    prepared.set(id, await prepare(steps, id, shared, round));
  }
  const linked: Linked<Kept>[] = [];
  for (const { name, importers } of batches) {
    const languages = new Set(importers.map((one) => one?.language ?? ''));
    const digests = Array.from(languages, (language) => prepared.get(language)?.digest ?? null);
    const given = [importers.map((one) => one && [one.file, ...one.specifiers]), digests];
    const { value } = await steps.run({ name: `link ${name}`, given }, async (inner) => {
      const links: Link[][] = [];
      for (const importer of importers) links.push(await linksOf(importer, prepared));
      const aside = importers.flatMap((one, at) => asideAmong(links[at] ?? [], one, inner.files));
      return { part: keep({ ...NO_ROWS, links }, inner), aside };
    });
    linked.push(value);
  }
  return linked;
}
