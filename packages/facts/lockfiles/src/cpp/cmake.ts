import { ok } from '@codegenie/errors';
import { textFormat } from '../format';
import type { Request } from '../manifest';
import type { Source } from '../model';
import { archiveSource, gitSource } from '../origin';
import { scopeOf, versionIn, type BuildFile } from './build-file';
import { parseCommands, type Command } from './cmake-commands';
import { MANIFESTS } from './files';

/** These find a part of the compiler or a tool of the build, not a library. */
const TOOLCHAIN = /^(?:threads|pkgconfig|git|openmp|python[23]?|pythoninterp|perl)$/;
const HOSTS: Readonly<Record<string, string>> = {
  gh: 'github.com',
  gl: 'gitlab.com',
  bb: 'bitbucket.org',
};

function valueOf({ given }: Command, keyword: string): string | undefined {
  const at = given.findIndex(({ text }) => text === keyword);
  return at < 0 ? undefined : given[at + 1]?.text;
}

function has({ given }: Command, keyword: string): boolean {
  return given.some(({ text }) => text === keyword);
}

function found(command: Command): Request[] | undefined {
  const [first, second] = command.given;
  const name = first?.text?.toLowerCase();
  if (name === undefined) return undefined;
  if (TOOLCHAIN.test(name)) return [];
  const range = second?.isLiteral && /^\d/.test(second.text ?? '') ? second : undefined;
  const version = has(command, 'EXACT') ? versionIn(second?.text) : null;
  const scope = scopeOf(name, has(command, 'REQUIRED'));
  return [
    {
      name,
      range: range?.text ?? null,
      rangeLine: range?.line,
      version,
      scope,
      line: command.line,
    },
  ];
}

/** `pkg_check_modules(PREFIX REQUIRED glib-2.0>=2.10 gtk4)`. */
function checked(command: Command): Request[] | undefined {
  const modules = command.given.slice(1).filter(({ text }) => !/^[A-Z_]+$/.test(text ?? ''));
  if (modules.some(({ text }) => text === undefined)) return undefined;
  return modules.flatMap(({ text = '', line, isLiteral }) => {
    const [, written, range] = /^([a-z][\w.+-]*)([<>=].+)?$/i.exec(text) ?? [];
    const name = written?.toLowerCase();
    return name
      ? {
          name,
          range: (isLiteral && range) || null,
          scope: scopeOf(name, has(command, 'REQUIRED')),
          line,
        }
      : [];
  });
}

function fetchedAs(
  written: string | undefined,
  version: string | null,
  source: Source | undefined,
  line: number,
): Request[] | undefined {
  const name = written?.toLowerCase();
  return name
    ? [{ name, range: null, version, scope: scopeOf(name, true), line, source }]
    : undefined;
}

function fetched(command: Command, name: string | undefined): Request[] | undefined {
  const short = valueOf(command, 'GITHUB_REPOSITORY');
  const git = valueOf(command, 'GIT_REPOSITORY') ?? (short && `https://github.com/${short}.git`);
  const tag = valueOf(command, 'GIT_TAG');
  const url = valueOf(command, 'URL');
  const isRemote = ['GIT_REPOSITORY', 'GITHUB_REPOSITORY', 'URL'].some((one) => has(command, one));
  if (!isRemote && has(command, 'SOURCE_DIR')) return [];
  const archive = url ? archiveSource(url) : undefined;
  const version = versionIn(tag ?? valueOf(command, 'VERSION') ?? url);
  return fetchedAs(name, version, git ? gitSource(git, tag) : archive, command.line);
}

/** CPM takes the same keywords as FetchContent, or `gh:owner/name@version#tag`. */
function added(command: Command): Request[] | undefined {
  if (has(command, 'NAME')) return fetched(command, valueOf(command, 'NAME'));
  const written = valueOf(command, 'URI') ?? command.given[0]?.text ?? '';
  const [, host = '', owner = '', name, version, tag] =
    /^(gh|gl|bb):([^/]+)\/([^@#]+)(?:@([^#]+))?(?:#(.+))?$/.exec(written) ?? [];
  const source = gitSource(
    `https://${HOSTS[host] ?? ''}/${owner}/${name ?? ''}.git`,
    tag ?? (version && `v${version}`),
  );
  return fetchedAs(name, version ?? versionIn(tag), source, command.line);
}

/** Undefined where the package's name is computed. */
function requestsOf(command: Command): Request[] | undefined {
  switch (command.name) {
    case 'find_package':
      return found(command);
    case 'pkg_check_modules':
    case 'pkg_search_module':
      return checked(command);
    case 'fetchcontent_declare':
    case 'externalproject_add':
      return fetched(command, command.given[0]?.text);
    case 'cpmaddpackage':
    case 'cpmfindpackage':
      return added(command);
    default:
      return [];
  }
}

function turnsOnTests({ name, given }: Command): boolean {
  return name === 'enable_testing' || (name === 'include' && given[0]?.text === 'CTest');
}

export const cmake = textFormat<BuildFile>('cmake', MANIFESTS.cmake, (text) => {
  const parsed = parseCommands(text);
  if (!parsed.ok) return parsed;
  const commands = parsed.value;
  const project = commands.find(({ name }) => name === 'project');
  const asked = commands.map((command) => ({ line: command.line, requests: requestsOf(command) }));
  return ok({
    isProject: project !== undefined,
    name: project?.given[0]?.text ?? null,
    version: (project && valueOf(project, 'VERSION')) ?? null,
    requests: asked.flatMap(({ requests = [] }) => requests),
    computed: asked.flatMap(({ requests, line }) => (requests ? [] : line)),
    hasTests: commands.some(turnsOnTests),
    subfolders: commands.flatMap(({ name, given }) =>
      name === 'add_subdirectory' ? (given[0]?.text ?? []) : [],
    ),
  });
});
