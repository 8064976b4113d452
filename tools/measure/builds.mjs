// Compares builds of an app on one command, for docs/decisions/start-up.md. They run in turns, and
// each figure is the median of the app's own CPU time, so that a busy machine affects them alike.
// Usage: node tools/measure/builds.mjs <runs> <main.js>... -- <argument>...
import { spawnSync } from 'node:child_process';

const [runs, ...rest] = process.argv.slice(2);
const builds = rest.slice(0, rest.indexOf('--'));
const args = rest.slice(builds.length + 1);

function measure(build) {
  const script = `process.on('exit', () => fs.writeSync(3, JSON.stringify(process.resourceUsage())));
    require(process.argv[1]);`;
  const { output } = spawnSync(process.execPath, ['-e', script, build, ...args], {
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  return { ms: (userCPUTime + systemCPUTime) / 1000, mb: maxRSS / 1024 };
}

const rounds = Array.from({ length: Number(runs) }, () => builds.map(measure));
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
builds.forEach((build, index) => {
  const ms = median(rounds.map((round) => round[index].ms));
  const ratio = median(rounds.map((round) => round[index].ms / round[0].ms));
  const mb = median(rounds.map((round) => round[index].mb));
  console.log(`${build}: ${ms.toFixed(1)} ms, × ${ratio.toFixed(3)}, ${mb.toFixed(0)} MB`);
});
