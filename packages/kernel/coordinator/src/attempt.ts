import { err, type Result } from '@codegenie/errors';
import {
  isJsonObject,
  toDiagnostic,
  type Diagnostic,
  type Probe,
  type ProbeContext,
  type ProbeOutput,
  type RepoSnapshot,
} from '@codegenie/probe-contract';
import type { Inputs, Sealer, ViewOutcome } from '@codegenie/repo-files';
import { makeScratchFolder, type ScratchFolder } from '@codegenie/safe-fs';
import type { Sanitized } from '@codegenie/sanitizer';
import { acceptJoined, acceptOutput } from './accept-output';
import { startDeadline, type Deadline } from './deadline';
import type { Plan } from './plan';
import { createSealer } from './sealer';

export const TIMEOUT_CODE = 'PROBE_TIMEOUT';

/** Undefined if the probe says that it does not apply. */
type Verdict = Result<Sanitized<ProbeOutput>, Diagnostic> | undefined;

export interface Attempt {
  readonly verdict: Verdict;
  readonly reads: ViewOutcome;
}

export interface Given {
  readonly languages: readonly string[];
  readonly upstream: ProbeContext['upstream'];
}

async function invoke(
  plan: Plan,
  probe: Probe,
  repo: RepoSnapshot,
  contextWith: (sealer: Sealer) => ProbeContext,
): Promise<Verdict> {
  const loaded = await probe.load();
  const sealer = createSealer(plan, loaded);
  const ctx = contextWith(sealer);
  if (loaded.applies && !(await loaded.applies(repo, plan.task, ctx.signal))) return undefined;
  const returned = await loaded.run(repo, ctx);
  const isJoined = isJsonObject(returned) && sealer.hasJoined(returned.rawArtifacts);
  return (isJoined ? acceptJoined : acceptOutput)(plan, probe, loaded, returned);
}

async function judge(probe: Probe, deadline: Deadline, work: Promise<Verdict>): Promise<Verdict> {
  const verdict = await deadline.race(work).catch((thrown: unknown) => err(toDiagnostic(thrown)));
  // Also when it returned: a probe that swallows the deadline's error has only part of its facts.
  return deadline.hasPassed()
    ? err({
        code: TIMEOUT_CODE,
        message: `the probe did not finish within ${probe.timeoutSeconds} s`,
      })
    : verdict;
}

/** The process is shared, so this is only a hint, and it stays out of the artifact. */
function warnOfMemory(plan: Plan, probe: Probe, rssBefore: number): void {
  const grownMb = Math.round((process.memoryUsage.rss() - rssBefore) / 2 ** 20);
  const { rssMb } = probe.resourceBudget;
  if (grownMb <= rssMb) return;
  plan.logger.warn('probe.rss.warn', {
    probe: probe.name,
    message: `memory grew by ${grownMb} MB during ${probe.name}, whose budget is ${rssMb} MB`,
  });
}

/** Runs a probe once on these inputs. Whatever it does, this resolves. */
export async function attemptProbe(
  plan: Plan,
  probe: Probe,
  inputs: Inputs,
  given: Given,
): Promise<Attempt> {
  const deadline = startDeadline(probe.timeoutSeconds, plan.signal);
  const rssBefore = process.memoryUsage.rss();
  const view = await plan.files.open(inputs, {
    probeName: probe.name,
    codeDigest: plan.originOf(probe).codeDigest,
    rememberParses: probe.cacheStrategy === 'content',
    checkDeadline: deadline.check,
  });
  let scratch: ScratchFolder | undefined;
  const repo = {
    root: plan.files.listing.root,
    gitCommit: inputs.gitCommit,
    detectedLanguages: given.languages,
    config: plan.config,
  };
  const contextWith = (sealer: Sealer): ProbeContext => ({
    files: view.files,
    steps: plan.originOf(probe).isPlugin ? undefined : view.stepsWith?.(sealer),
    upstream: given.upstream,
    config: plan.config,
    logger: plan.logger,
    signal: deadline.signal,
    get workspace(): string {
      return (scratch ??= makeScratchFolder()).path;
    },
  });
  const verdict = await judge(probe, deadline, invoke(plan, probe, repo, contextWith));
  deadline.end();
  scratch?.remove();
  warnOfMemory(plan, probe, rssBefore);
  return { verdict, reads: await view.close() };
}
