// The commands, flags, exit codes and MCP tools of a checkout's built apps, as lines.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { APPS } from './sandbox.mjs';

/** The left-hand column of one section of a help text, which is written from the real options. */
function termsIn(help, title) {
  const [, rows = ''] = new RegExp(`^${title}\\n((?:  .*\\n)+)`, 'm').exec(help) ?? [];
  return Array.from(rows.matchAll(/^ {2}(\S.*?)(?: {2}|$)/gm), ([, term]) => term);
}

function optionLines(command, term) {
  const [, names, value] = /^(.*?)(?: <(.*)>)?$/.exec(term);
  const choices = value?.includes('|') ? value.split('|') : [];
  return names
    .split(', ')
    .flatMap((name) => [
      `${command} takes ${name}${value === undefined ? '' : ' with a value'}`,
      ...choices.map((choice) => `${command} takes ${name} ${choice}`),
    ]);
}

function argumentLines(command, usage) {
  const words = usage.slice(command.length).replace('[options]', '').split(' ').filter(Boolean);
  return words.flatMap((word, index) => {
    if (word === '...') return `${command} takes any number of arguments`;
    const argument = `argument ${index + 1}`;
    const isRequired = word.startsWith('<');
    return [
      `${command} takes ${argument}`,
      ...(isRequired ? [`${command} requires ${argument}`] : []),
    ];
  });
}

export async function commandLines({ run }) {
  const lines = [];
  for (const app of Object.keys(APPS)) {
    const { stdout: overview } = await run(`${app} --help`);
    lines.push(
      ...termsIn(overview, 'Exit codes').map((code) => `${app} has the exit code ${code}`),
    );
    for (const words of termsIn(overview, 'Commands')) {
      const command = `${app} ${words}`;
      const { stdout: help } = await run(`${command} --help`);
      lines.push(
        `${command} exists`,
        ...argumentLines(command, termsIn(help, 'Usage')[0]),
        ...termsIn(help, 'Options').flatMap((term) => optionLines(command, term)),
      );
    }
  }
  return lines;
}

function inputLines(tool, name, schema) {
  const { type, items, anyOf = [], enum: choices = [] } = schema;
  return [
    ...[type ?? []].flat().map((one) => `${tool} takes ${name} as ${one}`),
    ...choices.map((choice) => `${tool} takes ${name} = ${choice}`),
    ...(items ? inputLines(tool, `${name}[]`, items) : []),
    ...anyOf.flatMap((option) => inputLines(tool, name, option)),
  ];
}

export async function toolLines({ binOf, home, env }) {
  const client = new Client({ name: 'compatibility', version: '1' });
  const args = [binOf('codegenie'), 'mcp'];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: home, env, stderr: 'ignore' }),
  );
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.flatMap(({ name, inputSchema: { properties = {}, required = [] } }) => {
    const tool = `the MCP tool ${name}`;
    return [
      `${tool} exists`,
      ...Object.entries(properties).flatMap(([input, schema]) => inputLines(tool, input, schema)),
      ...required.map((input) => `${tool} requires ${input}`),
    ];
  });
}
