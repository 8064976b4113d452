import { printJson, counted, inert, styleFor, type Style } from '@codegenie/command-line';
import { ExitCode } from '@codegenie/errors';
import { verify, type VerifyReport } from '@codegenie/gather';
import type { Invocation } from '../commands/base';

const NOT_A_SIGNATURE =
  'digests do not show who wrote these files; --replay checks the facts against the repository';

function describeChecks({
  state,
  newest,
  records,
  blobsChecked,
  blobsMissing,
  replayed,
}: VerifyReport): string {
  const artifact =
    state === 'recorded' && newest
      ? [`the YAML, ${counted(Object.keys(newest.raw_sha256).length, 'raw file')}`]
      : [];
  const parts = [
    ...artifact,
    counted(records, 'run record'),
    counted(blobsChecked, 'cached blob'),
    ...(replayed ? ['a replay'] : []),
  ];
  return `checked ${parts.join(', ')}${blobsMissing > 0 ? ` (${counted(blobsMissing, 'blob')} no longer cached)` : ''}`;
}

function verdictOf({ state, mismatches }: VerifyReport, style: Style): string {
  if (state === 'interrupted')
    return `${style.red('interrupted')}: a gather was stopped while publishing; the next one mends this`;
  if (mismatches.length > 0) {
    return `${style.red('failed')}: ${counted(mismatches.length, 'mismatch', 'mismatches')}; "gather" rewrites the artifact, "cache gc" drops damaged blobs, and deleting context/runs starts a new chain`;
  }
  if (state === 'unaudited')
    return `${style.yellow('audit is off')}: the last gather ran with enable_audit: false, so the artifact has no record to match`;
  return `${style.green('ok')}: everything matches`;
}

export async function runAuditVerify(
  { host, log }: Invocation,
  path: string,
  options: Parameters<typeof verify>[1],
  json: boolean,
): Promise<number> {
  const report = await verify(path, options);
  const { state, mismatches, records, replayed } = report;
  const ok = state !== 'interrupted' && mismatches.length === 0;
  log.end();
  if (json) {
    printJson(host.stdout, {
      format_version: 1,
      ok,
      state,
      replayed,
      records,
      blobs_checked: report.blobsChecked,
      blobs_missing: report.blobsMissing,
      mismatches,
    });
  } else {
    const style = styleFor(host, host.stdout);
    const lines = mismatches.map(
      ({ file, problem }) => `${style.red('mismatch')} ${inert(`${file} ${problem}`)}`,
    );
    const caveat = ok && !replayed ? [style.dim(NOT_A_SIGNATURE)] : [];
    host.stdout.write(
      `${[...lines, style.dim(describeChecks(report)), ...caveat, verdictOf(report, style)].join('\n')}\n`,
    );
  }
  return ok ? ExitCode.Success : ExitCode.Integrity;
}
