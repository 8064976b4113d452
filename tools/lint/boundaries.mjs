import {
  HASH_LIBRARIES,
  LLM_SDKS,
  NETWORK_BUILTINS,
  NETWORK_GLOBALS,
  PARSER_LIBRARIES,
} from './modules.mjs';

/** Matches a call that loads the module named by its first argument. */
export const LOADING_CALL =
  "CallExpression:matches([callee.name='require'], [callee.property.name=/^(?:require|getBuiltinModule)$/])";

const everywhere = () => true;
const knowing = ({ tags }) => !tags.includes('scope:act');
const is = ({ root }, ...names) => names.includes(/^packages\/[^/]+\/(.+)/.exec(root)?.[1]);

/**
 * What source may not use. `binds` says whether a boundary holds for a project. It forbids
 * `modules` (but for the named imports in `except`), `globals`, `properties` and `syntax`.
 */
export const BOUNDARIES = [
  {
    id: 'child-process',
    advice: 'Run programs through @codegenie/exec-allowlist.',
    binds: (project) => !is(project, 'exec-allowlist'),
    modules: ['child_process', 'cluster', 'cross-spawn', 'execa', 'shelljs', 'zx'],
  },
  {
    id: 'shell',
    advice: 'Pass a list of arguments, never a command line.',
    binds: everywhere,
    syntax: ["Property:matches([key.name='shell'], [key.value='shell'])[value.raw='true']"],
  },
  {
    // Elsewhere `shell` may be a fact, such as a CI step's. Here it can only be the option.
    id: 'shell',
    advice: 'Pass a list of arguments, never a command line.',
    binds: (project) => is(project, 'exec-allowlist'),
    modules: ['child_process'],
    except: ['spawn', 'spawnSync', 'fork', 'execFile', 'execFileSync'],
    syntax: [
      "Property:matches([key.name='shell'], [key.value='shell'])[value.raw!='false']",
      "AssignmentExpression[left.property.name='shell']",
    ],
  },
  {
    id: 'hashing',
    advice: 'Hash through @codegenie/hashing.',
    binds: (project) => !is(project, 'hashing'),
    modules: HASH_LIBRARIES,
    properties: [{ property: 'subtle' }],
  },
  {
    id: 'hashing',
    advice: 'Hash through @codegenie/hashing.',
    binds: (project) => !is(project, 'hashing'),
    modules: ['crypto'],
    except: ['randomBytes', 'randomInt', 'randomUUID', 'timingSafeEqual'],
  },
  {
    id: 'fs',
    advice: 'Read and write through @codegenie/safe-fs or @codegenie/repo-files.',
    binds: (project) =>
      knowing(project) && !is(project, 'safe-fs', 'repo-files') && !project.launcher,
    modules: ['fs', 'fs-extra', 'graceful-fs'],
  },
  {
    id: 'environment',
    advice: 'Only an app and @codegenie/exec-allowlist read it. Take the value as a parameter.',
    binds: (project) =>
      knowing(project) && !is(project, 'exec-allowlist') && !project.tags.includes('type:app'),
    modules: ['process'],
    properties: [{ object: 'process', property: 'env' }],
    syntax: ["MemberExpression[object.name=/^global(?:This)?$/][property.name='process']"],
  },
  {
    id: 'parsers',
    advice: 'Parse through @codegenie/parsers.',
    binds: (project) => is(project, 'plugin-loader'),
    modules: PARSER_LIBRARIES,
  },
  {
    id: 'network',
    advice: 'Knowing is offline.',
    binds: knowing,
    modules: [...NETWORK_BUILTINS, 'axios', 'got', 'node-fetch', 'undici', 'ws'],
    globals: NETWORK_GLOBALS,
  },
  {
    // The Nx rule bans these too, but only once they are installed.
    id: 'llm',
    advice: 'Knowing uses no model.',
    binds: knowing,
    modules: LLM_SDKS,
  },
  {
    id: 'eval',
    advice: 'Text is never run as code.',
    binds: everywhere,
    modules: ['vm'],
    globals: ['eval', 'Function'],
  },
  {
    id: 'one-declaration',
    advice: 'Declare each name in a statement of its own.',
    binds: everywhere,
    syntax: [
      "VariableDeclarator[id.type='ArrayPattern'][id.elements.length>1] > ArrayExpression.init:not(:has(> SpreadElement))",
    ],
  },
  {
    id: 'console',
    advice: 'Write to the logger or to the streams that you were given.',
    binds: everywhere,
    modules: ['console'],
    globals: ['console'],
  },
  {
    id: 'hidden-import',
    advice: 'Name the module in a string literal, so that the other boundaries can see it.',
    binds: (project) => !is(project, 'plugin-loader') && !project.launcher,
    modules: ['module'],
    except: ['builtinModules', 'enableCompileCache', 'isBuiltin'],
    properties: [{ object: 'process', property: 'binding' }],
    syntax: [
      "ImportExpression[source.type!='Literal']",
      `${LOADING_CALL}[arguments.0.type!='Literal']`,
      "ObjectPattern > Property[key.name='getBuiltinModule']",
    ],
  },
];
