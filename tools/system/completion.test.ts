import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ROOT } from '../checks/test/workspace';

const BINARIES = [
  'cli/bin/codegenie.js',
  'fleet/bin/codegenie-fleet.js',
  'agent/bin/codegenie-agent.js',
  'fix/bin/codegenie-fix.js',
];

/** What is typed before Tab, and the line after it. */
const LINES = [
  ['codegenie gat', 'codegenie gather'],
  ['codegenie audit v', 'codegenie audit verify'],
  ['codegenie audit verify --rep', 'codegenie audit verify --replay'],
  ['codegenie gather -q --probe depe', 'codegenie gather -q --probe dependencies'],
  ['codegenie show code_', 'codegenie show code_map'],
  ['codegenie show sau', 'codegenie show sauce.txt'],
  ['codegenie file two', 'codegenie file two\\ words.txt'],
  ['codegenie why --out s', 'codegenie why --out src/'],
  ['codegenie why sau', 'codegenie why sau'],
  ['codegenie diff --format m', 'codegenie diff --format markdown'],
  ['codegenie diff --format=m', 'codegenie diff --format=markdown'],
  ['codegenie impact --since top', 'codegenie impact --since topic'],
  ['codegenie completion z', 'codegenie completion zsh'],
  ['codegenie-fleet campaign st', 'codegenie-fleet campaign status'],
  ['codegenie-agent account rule a', 'codegenie-agent account rule add'],
  ['codegenie-fix upg', 'codegenie-fix upgrade'],
];

/** Each binds Ctrl-T to print the line and clear it, so that nothing is run. */
const SHELLS = {
  bash: {
    start: 'bash --noprofile --rcfile $HOME/rc -i',
    file: 'rc',
    setup: `. ~/script; bind -x '"\\C-t": echo "<<$READLINE_LINE>>"; READLINE_LINE='; PS1='ready> '`,
  },
  zsh: {
    start: 'zsh -d -i',
    file: '.zshrc',
    setup: `autoload -U compinit; compinit -u -D; eval "$(<~/script)"
      show() { print -r -- "<<$BUFFER>>"; BUFFER= }; zle -N show; bindkey -e; bindkey '^T' show; PS1='ready> '`,
  },
  fish: {
    start: 'fish --private -i',
    file: '.config/fish/config.fish',
    setup: `source ~/script; set -g fish_autosuggestion_enabled 0; function fish_prompt; echo -n 'ready> '; end
      bind \\ct 'echo "<<"(commandline)">>"; commandline ""'`,
  },
};

test.each(Object.entries(SHELLS))('Tab completes in %s', async (shell, { start, file, setup }) => {
  const cwd = makeRepository({ 'src/a.js': '', 'sauce.txt': '', 'two words.txt': '' });
  git(cwd, 'branch', 'topic');
  const home = makeFolder({ [file]: setup });
  const scripts = BINARIES.map((binary) =>
    execFileSync(process.execPath, [join(ROOT, 'apps', binary), 'completion', shell]),
  );
  // With this folder, fish does not start to read every manual page.
  writeFiles(home, {
    script: scripts.join(''),
    '.local/share/fish/generated_completions/.keep': '',
  });
  // fish completes only the arguments of a program that exists.
  const bin = makeFolder();
  for (const binary of BINARIES)
    execFileSync('ln', [
      '-s',
      join(ROOT, 'apps', binary),
      join(bin, binary.replace(/^.*\/|\.js$/g, '')),
    ]);
  // util-linux's `script` gives the shell a terminal.
  const child = spawn('script', ['--quiet', '--command', `exec ${start}`, '/dev/null'], {
    cwd,
    env: { HOME: home, PATH: `${bin}:${process.env.PATH}`, TERM: 'dumb' },
    timeout: 50_000,
  });
  let shown = '';
  let typed = 0;
  const completed = () => Array.from(shown.matchAll(/<<(.*?) ?>>/g), ([, line]) => line);
  child.stdout.on('data', (chunk) => {
    shown += chunk;
    if (!shown.includes('ready> ') || completed().length < typed) return;
    child.stdin.write(typed < LINES.length ? `${LINES[typed][0]}\t\u0014` : 'exit\r');
    typed += 1;
  });
  await once(child, 'close');
  expect(completed()).toEqual(LINES.map(([, after]) => after));
});
