// A parent, a BOM, a plugin, a tool or a runtime is in no lock, but whoever asks why it is here should be told where it is.
import { cite, factsOf, type Knowledge } from '@codegenie/answer-kit';
import { sortedOnce } from '@codegenie/probes/facts';

const SHOWN_PLACES = 3;

/** A hint for a name that is no package's, if the build names it. A group may be left out. */
export function namedByBuild(knowledge: Knowledge, typed: string): string | undefined {
  const { projects, runtimes, tools = [] } = factsOf(knowledge, 'build_system');
  const wanted = typed.toLowerCase();
  const places = sortedOnce(
    [...projects.flatMap(({ builds_on: all = [] }) => all), ...tools, ...runtimes]
      .filter(({ name }) => `:${name.toLowerCase()}`.endsWith(`:${wanted}`))
      .map((row) => `${row.name} ${row.version} (${cite(row)})`),
  );
  if (places.length === 0) return undefined;
  const more = places.length > SHOWN_PLACES ? `, and ${places.length - SHOWN_PLACES} more` : '';
  return `the build itself uses ${places.slice(0, SHOWN_PLACES).join(', ')}${more}`;
}
