// The code map does not read C#, PHP, Ruby, C or C++. Their imports come from their symbols, on demand.
import { factsOf, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { linkImports } from '@codegenie/code/link';
import { isUnmapped } from '@codegenie/code/symbols';
import { CodegenieError } from '@codegenie/errors';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { compareText, type JsonObject, type ProbeOutput } from '@codegenie/probe-contract';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import type { Context } from '../catalog/define-answer';

type Rows = BuiltInFacts['code_map'] & { readonly mentions: BuiltInFacts['code_map']['imports'] };

const PROBE = 'symbol_imports';

/** Their code can use Ruby's definitions. */
const RUBY_TEMPLATE = /\.(?:erb|haml|slim)$/;

function rowsIn(output: ProbeOutput | undefined): Rows {
  if (output && 'imports' in output.rawArtifacts) return output.rawArtifacts as unknown as Rows;
  throw new CodegenieError(
    'FACTS_UNAVAILABLE',
    `the ${PROBE} probe gave no facts: ${output?.errors[0]?.message ?? 'it did not run'}`,
    `run "codegenie gather --probe ${PROBE} --verbose" to see why`,
  );
}

/** The first mention of each package in each file that does not import it. */
function ofPackages(knowledge: Knowledge, { files, imports, mentions }: Rows): Rows['imports'] {
  if (!knowledge.outputs.dependencies || !knowledge.outputs.build_system) return [];
  const { projects } = factsOf(knowledge, 'build_system');
  const { packages, lockfiles } = factsOf(knowledge, 'dependencies');
  const seen = new Set<string>();
  const isMention = new Set(mentions);
  const facts = { projects, packages, lockfiles, files, imports: [...imports, ...mentions] };
  return linkImports(facts).flatMap(({ row, link }) => {
    const [found] = [...link.packages, ...link.namesakes];
    const key = `${row.file}\0${found?.name ?? ''}`;
    if (!found || seen.has(key)) return [];
    seen.add(key);
    return isMention.has(row) ? row : [];
  });
}

function templateGaps(files: readonly string[]): Gap[] {
  return files.slice(0, 1).map((file) => ({
    kind: 'unread_language',
    message: 'the imports of ERB, Haml and Slim files, which are not read',
    remedy: 'search those files, as with "git grep"',
    hides: ['imports'],
    ecosystems: ['gem'],
    language: 'ERB, Haml and Slim',
    ...(files.length > 1 && { files: files.length }),
    role: 'main',
    file,
  }));
}

function withFacts(output: ProbeOutput | undefined, facts: object): ProbeOutput | undefined {
  return output && { ...output, rawArtifacts: facts as JsonObject };
}

type Known = Awaited<ReturnType<Context['know']>>;

/** As `context.know`, but its `code_map` also has the files and imports of those languages. */
export async function knowWithImports(
  context: Context,
  options?: Parameters<Context['know']>[0],
): Promise<Omit<Known, 'outputs'> & Knowledge> {
  return withImports(context, await context.know(options), options);
}

/** Reading symbols takes a while, so this does it only if the packages of these ecosystems need it. */
export async function withImportsOf(
  ecosystems: ReadonlySet<string>,
  context: Context,
  knowledge: Known,
): Promise<Omit<Known, 'outputs'> & Knowledge> {
  const isNeeded = ECOSYSTEMS.some(
    ({ id, importsOnDemand }) => importsOnDemand && ecosystems.has(id),
  );
  return isNeeded ? withImports(context, knowledge) : knowledge;
}

/** For facts that were already collected with these `options`. */
async function withImports(
  context: Context,
  knowledge: Known,
  options?: Parameters<Context['know']>[0],
): Promise<Omit<Known, 'outputs'> & Knowledge> {
  const { outputs, roleOf = (): string => 'main' } = knowledge;
  if (!knowledge.files.some((file) => isUnmapped(file) && roleOf(file) === 'main'))
    return knowledge;
  const added = (await context.know({ ...options, probes: [PROBE] })).outputs[PROBE];
  const rows = rowsIn(added);
  const map = factsOf(knowledge, 'code_map');
  const imports = [...rows.imports, ...ofPackages(knowledge, rows)].sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line,
  );
  const read = new Set(rows.files.map(({ file }) => file));
  const isSettled = ({ kind, role, file }: Gap): boolean =>
    kind === 'unread_language' && (read.has(file) || (role === 'main' && isUnmapped(file)));
  const gaps = outputs.gaps && [
    ...(factsOf(knowledge, 'gaps')?.gaps ?? []).filter((gap) => !isSettled(gap)),
    ...templateGaps(
      knowledge.files.filter((file) => RUBY_TEMPLATE.test(file) && roleOf(file) === 'main'),
    ),
  ];
  const merged = {
    [PROBE]: added,
    code_map: withFacts(outputs.code_map, {
      files: [...map.files, ...rows.files],
      imports: [...map.imports, ...imports],
    }),
    gaps: withFacts(outputs.gaps, { gaps }),
  };
  const present = Object.entries(merged).flatMap(([name, output]) =>
    output ? [[name, output] as const] : [],
  );
  return { ...knowledge, outputs: { ...outputs, ...Object.fromEntries(present) } };
}
