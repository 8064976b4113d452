import { runProbes } from '@codegenie/coordinator';
import { rememberRun, type Published, type Run } from './last-run';
import { publish } from './publish';

/** The long way: run or recall each probe, and publish what they gave. */
export async function freshRun({ session, record, generatedAt }: Run): Promise<Published> {
  const { outputs, executions, languages, trace } = await runProbes(session.plan);
  const { envelope, digests } = await publish(session.site.context, {
    outputs,
    gitCommit: session.plan.files.listing.gitCommit,
    generatedAt,
    onPublished: (published) => record(executions, published, languages),
  });
  if (trace) await rememberRun(session, { trace, envelope, digests, executions });
  return { envelope, executions, digests };
}
