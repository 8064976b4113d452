// osv-scanner's config, which holds for the lockfiles in its own folder.
import { ACTIONS } from '@codegenie/advisories';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { booleanOf, entriesOf, itemsOf, parseToml, textOf, type Node } from '@codegenie/parsers';
import { posix } from 'node:path';
import type { Exception } from './exceptions';

interface ScannerConfig {
  readonly exceptions: readonly Exception[];
  readonly goVersion?: string;
  readonly warnings: readonly string[];
}

/** Its decoder takes a key in any case. */
function field(node: Node | undefined, key: string): Node | undefined {
  return entriesOf(node).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}

function textAt(node: Node, key: string): string | undefined {
  return textOf(field(node, key)) || undefined;
}

function purlTypeOf(osv: string | undefined): string | undefined {
  if (osv === 'GitHub Actions') return ACTIONS;
  return osv && (ECOSYSTEMS.find((one) => one.osv === osv)?.id ?? osv);
}

function overrideOf(node: Node): Partial<Exception> | undefined {
  const flags = [field(node, 'ignore'), field(field(node, 'vulnerability'), 'ignore')];
  if (!flags.some((flag) => booleanOf(flag))) return undefined;
  return {
    [booleanOf(field(node, 'nameIsRegex')) ? 'pattern' : 'package']: textAt(node, 'name'),
    version: textAt(node, 'version'),
    ecosystem: purlTypeOf(textAt(node, 'ecosystem')),
    group: textAt(node, 'group'),
    expires: textAt(node, 'effectiveUntil'),
  };
}

export function readScannerConfig(file: string, text: string): ScannerConfig {
  const parsed = parseToml(text);
  if (!parsed.ok) {
    const isEmpty = parsed.problem.code === 'EMPTY_FILE';
    const warning = `${file} is not honoured: ${parsed.problem.message}`;
    return { exceptions: [], warnings: isEmpty ? [] : [warning] };
  }
  const root = parsed.value;
  const placeOf = (node: Node): Exception => ({
    reason: textAt(node, 'reason') ?? null,
    folder: posix.dirname(file),
    file,
    line: node.line,
  });
  const ignored = itemsOf(field(root, 'IgnoredVulns')).flatMap((node) => {
    const id = textAt(node, 'id');
    return id === undefined ? [] : { ...placeOf(node), id, expires: textAt(node, 'ignoreUntil') };
  });
  const overrides = itemsOf(field(root, 'PackageOverrides')).flatMap((node) => {
    const override = overrideOf(node);
    return override ? { ...placeOf(node), ...override } : [];
  });
  const all = [...ignored, ...overrides];
  const isDated = ({ expires }: Exception): boolean =>
    expires === undefined || /^\d{4}-\d\d-\d\d/.test(expires);
  return {
    exceptions: all.filter(isDated),
    goVersion: textAt(root, 'GoVersionOverride'),
    warnings: all
      .filter((one) => !isDated(one))
      .map(({ line }) => `${file}:${line} is not honoured: its expiry is not a date`),
  };
}
