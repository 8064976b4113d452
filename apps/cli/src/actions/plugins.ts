import { counted, inert, alignColumns, terminalWidth } from '@codegenie/command-line';
import { ExitCode, type Result } from '@codegenie/errors';
import { pluginsFolder } from '@codegenie/gather';
import {
  createPlugin,
  inspectPlugins,
  LOCK_FILE,
  rejectionToError,
  updateLock,
  verifyPlugins,
  type PluginRejected,
  type PluginStatus,
} from '@codegenie/plugin-loader';
import { join } from 'node:path';
import type { Invocation } from '../commands/base';

export type PluginsRequest =
  | { readonly action: 'new'; readonly name: string }
  | { readonly action: 'lock' | 'verify' }
  | { readonly action: 'list'; readonly json: boolean };

const SHOWN_DIGITS = 12;

function orReject<Value>(result: Result<Value, PluginRejected>): Value {
  if (!result.ok) throw rejectionToError(result.problem);
  return result.value;
}

function create(folder: string, name: string, flag: string | undefined): string[] {
  const created = createPlugin(folder, name);
  const option =
    flag === undefined
      ? ''
      : ` --plugins ${/^[\w./-]+$/.test(flag) ? flag : `'${flag.replaceAll("'", "'\\''")}'`}`;
  return [
    `wrote ${join(created.folder, 'api.mjs')}, with the probe ${created.probe}`,
    `next: codegenie plugins lock${option}`,
    `then: codegenie gather${option}`,
  ];
}

function changeRow(plugin: PluginStatus): string[][] {
  const short = (digest: string): string => digest.slice(0, SHOWN_DIGITS);
  if (plugin.status === 'unlocked') return [['added', plugin.name, short(plugin.digest)]];
  if (plugin.status === 'changed')
    return [['changed', plugin.name, `${short(plugin.lockedDigest)} → ${short(plugin.digest)}`]];
  return plugin.status === 'missing' ? [['removed', plugin.name, short(plugin.lockedDigest)]] : [];
}

async function lock(folder: string, lockPath: string): Promise<string[]> {
  const before = orReject(await updateLock(folder, lockPath));
  const changes = before.flatMap(changeRow);
  const locked = counted(before.filter(({ status }) => status !== 'missing').length, 'plugin');
  return [
    ...alignColumns(changes),
    `${changes.length === 0 ? 'nothing changed: ' : ''}${lockPath} locks ${locked}`,
  ];
}

function listRow(plugin: PluginStatus): string[] {
  if (plugin.status === 'missing') return [plugin.name, '', plugin.status];
  const { version, scope, extends: parents, precedence } = plugin.manifest;
  const lists = Object.entries({ ...scope, extends: parents }).flatMap(([key, names]) =>
    names.length > 0 ? `${key}: ${names.join(', ')}` : [],
  );
  return [
    plugin.name,
    version,
    plugin.status,
    [...lists, ...(precedence === 0 ? [] : [`precedence: ${precedence}`])].join('; '),
  ];
}

function listEntry(plugin: PluginStatus): object {
  return {
    name: plugin.name,
    status: plugin.status,
    ...(plugin.status !== 'missing' && { ...plugin.manifest, digest: plugin.digest }),
  };
}

async function list(
  folder: string,
  lockPath: string,
  json: boolean,
  width: number | undefined,
): Promise<string[]> {
  const plugins = orReject(await inspectPlugins(folder, lockPath));
  if (json)
    return JSON.stringify(
      { format_version: 1, folder, plugins: plugins.map(listEntry) },
      null,
      2,
    ).split('\n');
  if (plugins.length === 0)
    return [`no plugins in ${folder}; "codegenie plugins new <name>" writes one`];
  return alignColumns(plugins.map(listRow), width);
}

export async function runPlugins(
  { host, log }: Invocation,
  flag: string | undefined,
  request: PluginsRequest,
): Promise<number> {
  log.end();
  const folder = await pluginsFolder({
    plugins: flag,
    home: host.env.HOME,
    mayBeMissing: request.action === 'new',
  });
  const lockPath = join(folder, LOCK_FILE);
  let lines: string[];
  if (request.action === 'new') lines = create(folder, request.name, flag);
  else if (request.action === 'list')
    lines = await list(folder, lockPath, request.json, terminalWidth(host.stdout));
  else if (request.action === 'lock') lines = await lock(folder, lockPath);
  else
    lines = [
      `ok: ${counted(orReject(await verifyPlugins(folder, lockPath)).length, 'plugin')} in ${folder}, as locked`,
    ];
  host.stdout.write(lines.map((line) => `${inert(line)}\n`).join(''));
  return ExitCode.Success;
}
