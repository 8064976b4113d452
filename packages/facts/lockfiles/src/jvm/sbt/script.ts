// What a `build.sbt`, or a Scala file in `project/`, defines and uses. Names are resolved across files later.
import { ok } from '@codegenie/errors';
import { textFormat } from '../../format';
import { callsIn, slashLexer } from '../../script-calls';
import { is, parseScript, type Token } from '../../script-tree';
import { SBT } from '../files';
import { statementsIn, termAt, type Term } from './terms';
import { usesIn, type Use } from './uses';

export type Definition = {
  readonly name: string;
  readonly line: number;
  /** Where it is only a string, or another name for one. */
  readonly value: Term | null;
  readonly uses: readonly Use[];
  /** Where it defines a project. */
  readonly project: {
    readonly folder: string;
    readonly dependsOn: readonly string[];
    /** sbt makes several projects of it, whose ids are not its name. */
    readonly isCrossBuilt: boolean;
  } | null;
};

export type SbtScript = {
  readonly definitions: readonly Definition[];
  /** The settings outside any definition, which are the root project's. */
  readonly uses: readonly Use[];
};

const DEFINES = /^(?:val|def|var)$/;
const PROJECT = /^(?:project|Project|crossProject|projectMatrix|rootProject)$/;

function projectOf(name: string, body: readonly Token[]): Definition['project'] {
  const [first] = body;
  const head = first?.kind === 'group' ? first.items[0] : first;
  const calls = callsIn(body);
  const isBuilt = calls.some(
    (call) =>
      /^(?:settings|dependsOn|aggregate)$/.test(call.name) &&
      call.receiver !== undefined &&
      call.receiver !== 'Def',
  );
  const place = calls.find((call) => call.name === 'file')?.items[0];
  if (!PROJECT.test(head?.text ?? '') && !(isBuilt && place)) return null;
  const usual = head?.text === 'rootProject' ? '.' : name;
  return {
    isCrossBuilt: /^(?:crossProject|projectMatrix)$/.test(head?.text ?? ''),
    folder: place?.kind === 'string' ? place.text : usual,
    dependsOn: calls.flatMap((call) =>
      call.name === 'dependsOn' ? call.positional.flatMap(([one]) => one?.text ?? []) : [],
    ),
  };
}

function collect(tokens: readonly Token[], definitions: Definition[]): Token[][] {
  const loose: Token[][] = [];
  for (const statement of statementsIn(tokens)) {
    const keyword = statement.findIndex(({ kind, text }) => kind === 'word' && DEFINES.test(text));
    const name = statement[keyword + 1];
    const equals = statement.findIndex((token) => is(token, 'symbol', '='));
    if (statement.some((token) => is(token, 'word', 'object'))) {
      const block = statement.find((token) => is(token, 'group', '{'));
      collect(block?.items ?? [], definitions);
    } else if (keyword >= 0 && name && equals > keyword) {
      const body = statement.slice(equals + 1);
      const { term, end } = termAt(body, 0);
      const value = end === body.length ? term : null;
      definitions.push({
        name: name.text,
        line: name.line,
        value,
        uses: usesIn(body),
        project: projectOf(name.text, body),
      });
    } else if (!is(statement[0], 'word', 'import')) loose.push(statement);
  }
  return loose;
}

export const sbtScript = textFormat<SbtScript>('sbt', SBT, (text) => {
  const parsed = parseScript(text, slashLexer);
  if (!parsed.ok) return parsed;
  const definitions: Definition[] = [];
  const uses = collect(parsed.value, definitions).flatMap((statement) => usesIn(statement));
  return ok({ definitions, uses });
});
