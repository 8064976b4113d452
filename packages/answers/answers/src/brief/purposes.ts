// What a command is for, told by the tool that it starts or by the name of its script.

/** In the order in which they are printed. */
export const PURPOSES = [
  'install',
  'build',
  'dev',
  'start',
  'type check',
  'lint',
  'format',
  'format check',
  'test',
] as const;

export type Purpose = (typeof PURPOSES)[number];

type Script = { readonly name: string; readonly command: string };

/** The likelier name comes first. A script such as `test:deno` runs only a part, and is not here. */
const SCRIPT_NAMES: readonly (readonly [Purpose, readonly string[]])[] = [
  ['build', ['build']],
  ['dev', ['dev', 'develop', 'watch']],
  [
    'type check',
    [
      'typecheck',
      'type-check',
      'check-types',
      'types-check',
      'test-typecheck',
      'test-types',
      'lint-types',
      'typing',
      'mypy',
    ],
  ],
  ['lint', ['lint', 'lint-ci', 'lint-check', 'clippy']],
  [
    'format',
    [
      'format',
      'fmt',
      'format-fix',
      'format-write',
      'prettier',
      'format-check',
      'fmt-check',
      'check-format',
      'prettier-check',
      'lint-prettier',
    ],
  ],
  ['test', ['test', 'tests', 'test-ci', 'ci-test', 'test-unit']],
];

/** What only finds the tool that follows it. */
const LAUNCHER =
  /^(?:(?:uv|poetry|pdm|pipenv) run(?: --(?:group|only-group|extra|with|python) \S+| -\S+)*|bundle exec|npx|bunx|pnpm exec|python3? -m) |^(?:\.\/)?vendor\/bin\//;

/** The ecosystem whose project it works on, and then the start of the command. */
const TOOLS: readonly (readonly [Purpose, ecosystem: string, RegExp])[] = [
  ['install', 'npm', /^(?:npm ci|(?:npm|pnpm|yarn|bun) install)(?: --[\w-]+)*$/],
  [
    'type check',
    'npm',
    /^(?:(?:vue-)?tsc\b.* --noEmit|svelte-check|(?:nuxi|nuxt) typecheck|deno check)\b/,
  ],
  ['lint', 'npm', /^(?:eslint|oxlint|biome (?:ci|check|lint)|deno lint)\b/],
  ['format', 'npm', /^(?:prettier|oxfmt|dprint|biome format|deno fmt)\b/],
  ['test', 'npm', /^(?:vitest|jest|mocha)(?: run)?(?: --\S+)*$/],
  ['build', 'cargo', /^cargo build\b/],
  ['type check', 'cargo', /^cargo check --(?:workspace|all)\b/],
  ['lint', 'cargo', /^cargo (?:\+\w+ )?clippy\b/],
  ['format', 'cargo', /^cargo (?:\+\w+ )?fmt\b/],
  ['test', 'cargo', /^cargo (?:nextest run|test)\b/],
  ['build', 'golang', /^go build .*\.\/\.\.\.$/],
  ['lint', 'golang', /^(?:golangci-lint run|staticcheck|go vet)\b/],
  ['test', 'golang', /^(?:go test|gotestsum) .*\.\/\.\.\./],
  [
    'type check',
    'pypi',
    /^(?:mypy|pyright|basedpyright|ty check|tox (?:run )?-e (?:typing|types|mypy))\b/,
  ],
  [
    'lint',
    'pypi',
    /^(?:ruff check|flake8|pylint|(?:pre-commit|prek) run|tox (?:run )?-e (?:lint|style))\b/,
  ],
  ['format', 'pypi', /^(?:ruff format|black)\b/],
  ['test', 'pypi', /^(?:pytest(?: -\S+)*|tox(?: run)?|nox)$/],
  [
    'lint',
    'maven',
    /^(?:\.\/)?(?:gradlew?|mvnw?) (?:\S+ )*?\S*(?:lint\w*|detekt|ktlintCheck|checkstyle\S*)(?: |$)/,
  ],
  [
    'format',
    'maven',
    /^(?:\.\/)?(?:gradlew?|mvnw?) (?:\S+ )*?(?:spotless:?(?:check|apply)|checkFormat)\b/i,
  ],
  ['build', 'maven', /^(?:\.\/)?gradlew? (?:build|assemble\w*)(?: |$)/],
  ['test', 'maven', /^(?:\.\/)?gradlew? (?:test(?:[A-Z]\w*)?|allTests)(?: |$)/],
  ['format', 'nuget', /^dotnet (?:format|csharpier)\b/],
  ['test', 'nuget', /^dotnet test(?: (?:--solution )?\S+\.slnx?)?(?: -|$)/],
  ['type check', 'composer', /^(?:phpstan|psalm)\b/],
  ['lint', 'composer', /^phpcs\b/],
  ['format', 'composer', /^(?:php-cs-fixer|pint|phpcbf)\b/],
  ['test', 'composer', /^(?:phpunit|pest)(?: -\S+)*$/],
  ['type check', 'gem', /^(?:srb tc|steep check)\b/],
  ['lint', 'gem', /^(?:bin\/)?(?:rubocop|standardrb)\b/],
  ['test', 'gem', /^(?:bin\/)?(?:rspec|rake (?:test|spec)|rails test)$/],
  ['type check', 'hex', /^mix dialyzer\b/],
  ['lint', 'hex', /^mix credo\b/],
  ['format', 'hex', /^mix format\b/],
  ['test', 'hex', /^mix test$/],
  ['lint', 'pub', /^(?:dart|flutter) analyze\b/],
  ['format', 'pub', /^dart format\b/],
  ['test', 'pub', /^(?:dart|flutter) test$/],
];

const ONLY_CHECKS =
  /check|verify|--dry-run|--list-different|--set-exit-if-changed|--test\b| -[cl]\b/i;

/** A formatter that only checks changes no file, and an agent has to know which it is given. */
function refined(purpose: Purpose, text: string): Purpose {
  return purpose === 'format' && ONLY_CHECKS.test(text) ? 'format check' : purpose;
}

export function withoutLauncher(command: string): string {
  return command.replace(LAUNCHER, '');
}

export function purposeOfTool(command: string, ecosystem: string): Purpose | undefined {
  const bare = withoutLauncher(command);
  const [purpose] = TOOLS.find(([, own, start]) => own === ecosystem && start.test(bare)) ?? [];
  return purpose && refined(purpose, bare);
}

/** Of two scripts for one purpose, that of the lower `rank` is the one to run. */
export function purposeOfScript(
  { name, command }: Script,
  ecosystem: string,
): { purpose: Purpose; rank: number } | undefined {
  const plain = name.toLowerCase().replace(/[:_]/g, '-');
  const named = SCRIPT_NAMES.find(([, names]) => names.includes(plain));
  if (named)
    return { purpose: refined(named[0], `${name} ${command}`), rank: named[1].indexOf(plain) };
  // Projects agree on no name for this one.
  const checksTypes = purposeOfTool(command.slice(0, 200), ecosystem) === 'type check';
  return checksTypes && !/watch/.test(name + command)
    ? { purpose: 'type check', rank: Infinity }
    : undefined;
}
