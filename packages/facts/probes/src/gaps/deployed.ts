// What a deployment runs without naming it: another chart's images, and what Terraform computes.
import { groupedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { Facts as Deployment } from '../deployment/facts';
import type { Gap } from './facts';

type Place = Pick<Gap, 'role' | 'file' | 'line'>;

const RUNS_CODE =
  /^(?:aws_(?:ecs_task_definition|lambda_function|apprunner_service|batch_job_definition)|google_(?:cloud_run_(?:v2_)?(?:service|job)|cloudfunctions2?_function|app_engine_\w+_version)|azurerm_(?:container_(?:app|group)|\w+_(?:web|function)_app)|kubernetes_(?:deployment|stateful_set|daemon_?set|cron_job|job|pod|manifest)\w*|helm_release|docker_(?:container|image|service))\./;
const FROM_ELSEWHERE = /^(?!file:)./;

/** One for each file. */
function gapsAt(places: readonly Place[], message: string, remedy: string): Gap[] {
  return Array.from(groupedBy(places, ({ file }) => file).values(), ([{ role, file, line }]) => ({
    kind: 'unread_format',
    message,
    remedy,
    hides: ['images', 'runtimes'],
    role,
    file,
    line,
  }));
}

export function deploymentGaps(deployment: Deployment | undefined): Gap[] {
  const { charts = [], resources = [], terraform = [] } = deployment ?? {};
  const here = new Set(charts.map(({ file }) => file));
  const pulled = charts.flatMap(({ subcharts = [], role, file }) =>
    subcharts
      .filter(({ repository }) => FROM_ELSEWHERE.test(repository ?? ''))
      .filter(({ name }) => !here.has(posix.join(file, '../charts', name, 'Chart.yaml')))
      .map((one) => ({ ...one, role })),
  );
  const released = resources.filter((one) => one.charts);
  const running = terraform.filter(({ kind, name }) => kind === 'resource' && RUNS_CODE.test(name));
  return [
    ...gapsAt(
      [...pulled, ...released],
      'the images of a chart from elsewhere',
      'run "helm template"',
    ),
    ...gapsAt(running, 'what a Terraform resource runs', 'read the resource'),
  ];
}
