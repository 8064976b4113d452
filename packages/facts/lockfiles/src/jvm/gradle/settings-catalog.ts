// A version catalog that is written in the settings script, in place of a TOML file or on top of one.
import { argumentsIn, is, statementsOf, type Token } from '../../script-tree';
import { callOf, type Call } from './calls';
import { accessorOf } from './catalog';
import { literalOf, templateOf } from './template';
import { variablesOf, type Variable } from './variables';

/** Names are whole accessors, such as `libs.versions.core`. */
export type WrittenCatalogs = {
  readonly values: readonly Variable[];
  readonly bundles: readonly { readonly name: string; readonly members: readonly string[] }[];
};

const MAX_VARIABLES = 256;

/** What follows `.name` in a chain of calls. */
function chained(tokens: readonly Token[], name: string): Token | undefined {
  const at = tokens.findIndex((token, index) => index > 0 && is(token, 'word', name));
  return at < 0 ? undefined : tokens[at + 1];
}

function richVersionIn(block: readonly Token[]): string | undefined {
  const rules = statementsOf(block).map((tokens) => callOf(tokens));
  const [rule] = ['prefer', 'strictly', 'require'].flatMap((name) =>
    rules.filter((one) => one.name === name),
  );
  return rule && templateOf(rule.positional[0]);
}

function versionIn(tokens: readonly Token[], catalog: string): string | undefined {
  const reference = chained(tokens, 'versionRef');
  const alias = reference && literalOf([reference]);
  if (alias) return `\${${catalog}.versions.${accessorOf(alias)}}`;
  const version = chained(tokens, 'version');
  return (
    version && (is(version, 'group', '{') ? richVersionIn(version.items) : templateOf([version]))
  );
}

function valueOf(call: Call, tokens: readonly Token[], catalog: string): string | undefined {
  const given = call.positional.slice(1).map(templateOf);
  if (call.name === 'version') return given[0] ?? richVersionIn(call.body);
  if (call.name === 'plugin') return given[0];
  // Before Gradle 7.4 a library was `alias("a").to("group", "name")`.
  const parts =
    call.name === 'alias'
      ? argumentsIn(chained(tokens, 'to')?.items ?? []).positional.map(templateOf)
      : given;
  return [...parts, versionIn(tokens, catalog) ?? []].flat().join(':');
}

const SECTIONS = new Map([
  ['library', ''],
  ['alias', ''],
  ['version', 'versions.'],
  ['plugin', 'plugins.'],
  ['bundle', 'bundles.'],
]);

export function catalogsWrittenIn(calls: readonly Call[]): WrittenCatalogs {
  const values: Variable[] = [];
  const bundles: WrittenCatalogs['bundles'][number][] = [];
  const own = calls.flatMap((call) => variablesOf(call, true)).slice(0, MAX_VARIABLES);
  // The script's own variables get names that no project's can have.
  const isOwn = (name: string): boolean => own.filter((one) => one.name === name).length === 1;
  const qualified = (text: string): string =>
    text.replace(/\$\{([^${}]*)\}/g, (whole, name: string) =>
      isOwn(name) ? `\${settings/${name}}` : whole,
    );
  for (const [index, call] of calls.entries()) {
    const owner = call.within.at(-1);
    const section = SECTIONS.get(call.name);
    if (!owner?.path.includes('versionCatalogs.') || section === undefined) continue;
    const alias = literalOf(call.positional[0]);
    if (alias === undefined) continue;
    const catalog = literalOf(owner.positional[0]) ?? owner.name;
    const name = `${catalog}.${section}${accessorOf(alias)}`;
    if (call.name === 'bundle') {
      const listed = argumentsIn(call.positional[1]?.at(-1)?.items ?? []).positional;
      const members = listed.flatMap((one) => literalOf(one) ?? []);
      bundles.push({ name, members: members.map((one) => `${catalog}.${accessorOf(one)}`) });
      continue;
    }
    // A chain may go on in the next line.
    const next = calls[index + 1];
    const text = valueOf(
      call,
      [...call.tokens, ...(next?.name === '.' ? next.tokens : [])],
      catalog,
    );
    if (text) values.push({ name, text: qualified(text), line: call.line });
  }
  for (const { name, text, line } of values.length > 0 ? own : [])
    values.push({ name: `settings/${name}`, text: qualified(text), line });
  return { values, bundles };
}
