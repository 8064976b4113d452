import { ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import { directivesOf, settingsOf, statedBy, type Directive, type GoSettings } from './directives';
import { MANIFESTS } from './files';

export type GoRequirement = {
  readonly module: string;
  readonly version: string;
  readonly line: number;
  readonly isIndirect: boolean;
  readonly isExcluded: boolean;
  /** It holds a package that a `tool` directive names. */
  readonly isTool: boolean;
};

export type GoMod = GoSettings & {
  readonly module: string;
  readonly requirements: readonly GoRequirement[];
};

/** A package belongs to the module with the longest path that leads to it. */
function moduleOf(tool: string, modules: ReadonlySet<string | undefined>): string | undefined {
  for (let end = tool.length; end > 0; end = tool.lastIndexOf('/', end - 1))
    if (modules.has(tool.slice(0, end))) return tool.slice(0, end);
  return undefined;
}

function requirementsOf(directives: readonly Directive[]): GoRequirement[] {
  const required = directives.filter(({ verb }) => verb === 'require');
  const modules = new Set(required.map(({ words }) => words[0]));
  const tools = new Set(statedBy(directives, 'tool').map(({ value }) => moduleOf(value, modules)));
  const excluded = new Set(
    directives.filter(({ verb }) => verb === 'exclude').map(({ words }) => words.join(' ')),
  );
  return required.map(({ words: [module = '', version = ''], comment, line }) => ({
    module,
    version,
    line,
    isIndirect: /^indirect(;|$)/.test(comment),
    isExcluded: excluded.has(`${module} ${version}`),
    isTool: tools.has(module),
  }));
}

export const goMod = textFormat<GoMod>('go-mod', MANIFESTS['go-mod'], (text) => {
  const directives = directivesOf(text);
  if (!directives.ok) return directives;
  const [module] = statedBy(directives.value, 'module');
  if (!module) return badShape('a Go module: it has no module directive');
  return ok({
    ...settingsOf(directives.value),
    module: module.value,
    requirements: requirementsOf(directives.value),
  });
});
