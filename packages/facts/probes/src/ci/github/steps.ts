// What one step of a workflow or of a composite action says.
import { at, entriesOf, keysOf, textOf, textsOf, type Node } from '@codegenie/parsers';
import { pinsOf, type JobDraft, type Pin } from '../job';
import { allTextsIn, flattened, writtenIn, type Written } from '../written';

export type Input = Written & { name: string };

export type Step = Required<
  Pick<JobDraft, 'commands' | 'uses' | 'envNames' | 'pins' | 'unpinned' | 'claimedVersions'>
> & {
  /** What it gives a local action that may be a runtime's version. */
  inputs: Input[];
  /** Its `working-directory`. */
  folder: string;
};

const SETUP_ACTION = /\/setup-|-setup\b|toolchain/;
const PINNED_TO_COMMIT = /@[\da-f]{40}$/i;
/** `# v4.1.0`, `# 4.1`, `# tag=v4`, `# pin@v4` or `# ratchet:actions/cache@v4`. A bare `# 2` may be anything. */
const VERSION_COMMENT =
  /^[^#]*\s#\s*(?:tag=|pin ?@|ratchet:[^\s@]+@)?((?:v\d+|\d+\.\d+)(?:\.\d+)*(?:-[\w.]+)?)(?:\s|$)/;
const RUNTIMES = ['node', 'python', 'go', 'java', 'ruby', 'dotnet', 'php', 'bun', 'deno'];

/** `ruby-version` takes the name of a version file too. */
const VERSION_FILE = /(?:^|\/)\.[\w.-]+$|\.toml$/;

function closesItsExpressions(line: string): boolean {
  return line.split('${{').length === line.split('}}').length;
}

/** Several versions may be given, one on each line of a block. An expression may span lines too. */
function versionsIn(node: Node | undefined): Written[] {
  return writtenIn(node).flatMap(({ text, line }) =>
    text.includes('\n') && text.split('\n').every(closesItsExpressions)
      ? text.split('\n').map((one, index) => ({ text: one.trim(), line: line + 1 + index }))
      : [{ text: text.trim(), line }],
  );
}

function pinsIn(step: Node): Pin[] {
  const [uses] = writtenIn(at(step, 'uses'));
  if (!uses || !SETUP_ACTION.test(uses.text)) return [];
  const input = (name: string): Written[] => versionsIn(at(step, 'with', name));
  if (!/rust|actions-rs/.test(uses.text))
    return RUNTIMES.flatMap((runtime) =>
      pinsOf(
        runtime,
        input(`${runtime}-version`).filter(({ text }) => !VERSION_FILE.test(text)),
      ),
    );
  // This action has a branch for each toolchain.
  const branch = /^dtolnay\/rust-toolchain@(\d+\.[\d.]+|stable|beta|nightly)$/.exec(uses.text)?.[1];
  const given = [...input('toolchain'), ...input('rust-version')];
  return pinsOf('rust', given.length === 0 && branch ? [{ ...uses, text: branch }] : given);
}

function unpinnedIn(step: Node): NonNullable<JobDraft['unpinned']> {
  const name = /\/setup-(\w+)@/.exec(textOf(at(step, 'uses')) ?? '')?.[1];
  if (name === undefined || !RUNTIMES.includes(name)) return [];
  const versions = versionsIn(at(step, 'with', `${name}-version`));
  const file = versions.find(({ text }) => VERSION_FILE.test(text));
  if (file) return [{ name, written: file.text }];
  if (versions.some(({ text }) => text !== '')) return [];
  return [{ name, written: textOf(at(step, 'with', `${name}-version-file`)) ?? '' }];
}

/** A commit says nothing of its version, so people and update bots write that in a comment beside it. */
function claimsIn(step: Node, lines: readonly string[]): NonNullable<JobDraft['claimedVersions']> {
  const [uses] = writtenIn(at(step, 'uses'));
  if (!uses || !PINNED_TO_COMMIT.test(uses.text)) return [];
  const [, after = ''] = (lines[uses.line - 1] ?? '').split(uses.text);
  const version = VERSION_COMMENT.exec(after)?.[1];
  return version === undefined ? [] : [{ uses: uses.text, version }];
}

/** With the steps of each `parallel` group in its place. */
export function stepsIn(list: Node | undefined): Node[] {
  return flattened(list).flatMap((step) => {
    const group = at(step, 'parallel');
    return group ? [step, ...stepsIn(at(group, 'steps') ?? group)] : [step];
  });
}

export function namesInExpressions(node: Node | undefined): string[] {
  const conditions = [node, ...stepsIn(at(node, 'steps'))].flatMap((one) => textsOf(at(one, 'if')));
  const expressions = allTextsIn(node).flatMap((text) =>
    text
      .split('${{')
      .slice(1)
      .map((rest) => rest.split('}}', 1).join('')),
  );
  return [...conditions, ...expressions].flatMap((expression) =>
    Array.from(
      expression.matchAll(/(?<![\w.'/-])(?:secrets|vars|env)(?:\.|\[')([\w-]+)/g),
      ([, name = '']) => name,
    ),
  );
}

/** Facts are cached, so any other value is left behind. Its name stays, since it still hides a default. */
export function inputsOf(name: string, value: Node | undefined): Input[] {
  const isKept = (text: string): boolean =>
    !/passw|secret|token|key/i.test(name) &&
    /^(?:[v^~>=]*\d|lts|latest|stable|beta|nightly|\$\{\{|$)/.test(text);
  return versionsIn(value).map(({ text, line }) => ({
    name: name.toLowerCase(),
    text: isKept(text) ? text : `\${{ inputs.${name} }}`,
    line,
  }));
}

export function toStep(step: Node, lines: readonly string[], defaultFolder: string = '.'): Step {
  const uses = textsOf(at(step, 'uses'));
  const given = uses[0]?.startsWith('./') ? entriesOf(at(step, 'with')) : [];
  return {
    commands: textsOf(at(step, 'run')),
    folder: textOf(at(step, 'working-directory')) ?? defaultFolder,
    uses,
    envNames: keysOf(at(step, 'env')),
    pins: pinsIn(step),
    unpinned: unpinnedIn(step),
    claimedVersions: claimsIn(step, lines),
    inputs: given.flatMap(([name, value]) => inputsOf(name, value)),
  };
}

export const NO_STEP: Step = {
  commands: [],
  folder: '.',
  uses: [],
  envNames: [],
  pins: [],
  unpinned: [],
  claimedVersions: [],
  inputs: [],
};
