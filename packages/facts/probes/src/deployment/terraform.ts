import { ok } from '@codegenie/errors';
import type { Diagnostic, FileReader, ProbeFiles } from '@codegenie/probe-contract';
import { readEach, sortedBy, textReader } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { TerraformRow } from './facts';
import { parseHcl, type Entry } from './hcl';
import { parseHclJson } from './hcl-json';
import { TERRAFORM_FILES, TERRAFORM_JSON_FILES } from './inputs';

type Written = Omit<TerraformRow, 'file' | 'role'> & { readonly isConfiguration?: boolean };

function attribute({ entries }: Entry, name: string): string | null {
  return entries.find((entry) => entry.name === name && !entry.isBlock)?.text ?? null;
}

/** Only providers and modules have their attributes read: any other may hold a secret. */
function sourced(kind: 'provider' | 'module', name: string, entry: Entry): Written {
  return {
    kind,
    name,
    source: attribute(entry, 'source'),
    version: entry.text ?? attribute(entry, 'version'),
    line: entry.line,
  };
}

function named(kind: 'resource' | 'backend', name: string, { line }: Entry): Written {
  return { kind, name, source: null, version: null, line };
}

function settingRows(block: Entry): Written[] {
  if (block.name === 'required_providers')
    return block.entries.map((entry) => sourced('provider', entry.name, entry));
  if (block.name === 'cloud') return [named('backend', 'cloud', block)];
  return block.name === 'backend' ? [named('backend', block.labels.join('.'), block)] : [];
}

function rowsOf(block: Entry): Written[] {
  const name = block.labels.join('.');
  if (block.name === 'terraform')
    return block.entries.filter(({ isBlock }) => isBlock).flatMap(settingRows);
  if (block.name === 'provider')
    return [{ ...sourced('provider', name, block), isConfiguration: true }];
  if (block.name === 'module') return [sourced('module', name, block)];
  return block.name === 'resource' ? [named('resource', name, block)] : [];
}

function readerOf(id: string, parse: typeof parseHcl): FileReader<Written[]> {
  return textReader(id, (text) => {
    const parsed = parse(text);
    return parsed.ok ? ok(parsed.value.filter(({ isBlock }) => isBlock).flatMap(rowsOf)) : parsed;
  });
}

const native = readerOf('terraform', parseHcl);
const json = readerOf('terraform-json', parseHclJson);

/** OpenTofu reads `a.tofu` in place of `a.tf`, and `a.tofu.json` in place of `a.tf.json`. */
function isShadowed(files: ProbeFiles, path: string): boolean {
  const rival = path.replace(/\.tf(?=(?:\.json)?$)/, '.tofu');
  return rival !== path && files.has(rival);
}

export async function findTerraform(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<TerraformRow[]> {
  const pathsOf = (globs: string[]): string[] =>
    files.list(...globs).filter((path) => !isShadowed(files, path));
  const written = [
    ...(await readEach(files, pathsOf(TERRAFORM_FILES), native, warnings)),
    ...(await readEach(files, pathsOf(TERRAFORM_JSON_FILES), json, warnings)),
  ].flatMap(([file, rows]) => rows.map((row) => ({ ...row, file })));
  // A module has each provider once: where it is required, or else where it is first configured.
  const providers = new Set<string>();
  const rows = sortedBy(written, ({ isConfiguration }) => [isConfiguration ? 1 : 0]).flatMap(
    ({ kind, name, source, version, file, line }) => {
      const key = `${posix.dirname(file)} ${name}`;
      if (kind === 'provider' && providers.has(key)) return [];
      if (kind === 'provider') providers.add(key);
      return [{ kind, name, source, version, role: files.roleOf(file), file, line }];
    },
  );
  return sortedBy(rows, ({ file, line }) => [file, line]);
}
