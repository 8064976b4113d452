// What a name that is no package's may stand for. Whoever asks why it is here should be told where it is.
import { cite, factsOf, type Knowledge } from '@codegenie/answer-kit';
import { sortedOnce } from '@codegenie/probes/facts';
import { linkedImports } from '../links';

const SHOWN_PLACES = 3;

/** A parent, a BOM, a plugin, a tool or a runtime. A group may be left out. */
function namedByBuild(knowledge: Knowledge, typed: string): string | undefined {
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

function ownProject(knowledge: Knowledge, typed: string): string | undefined {
  const project = factsOf(knowledge, 'build_system').projects.find(({ name }) => name === typed);
  return project && `it is a project of this repository (${project.file})`;
}

/** As `yaml` is a module of PyYAML. */
function moduleOfPackage(knowledge: Knowledge, typed: string): string | undefined {
  const isNamed = (row: { specifier: string | null; package: string | null }): boolean =>
    row.specifier === typed || row.package === typed;
  if (!factsOf(knowledge, 'code_map').imports.some(isNamed)) return undefined;
  const ecosystems = factsOf(knowledge, 'dependencies').packages.map((row) => row.ecosystem);
  const [first] = linkedImports(knowledge, [...new Set(ecosystems)])
    .filter(({ row }) => isNamed(row))
    .flatMap(({ link }) => link.packages);
  return first && `the imports of that name are of the package "${first.name}"`;
}

/** A hint, if the facts know the name as something else. */
export function otherMeaningOf(knowledge: Knowledge, typed: string): string | undefined {
  return (
    namedByBuild(knowledge, typed) ??
    ownProject(knowledge, typed) ??
    moduleOfPackage(knowledge, typed)
  );
}
