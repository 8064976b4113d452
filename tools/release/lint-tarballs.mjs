// Runs publint and are-the-types-wrong on each tarball named, and prints their findings as JSON.
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { readFileSync } from 'node:fs';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';

async function findingsIn(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
  const findings = messages.map((message) => formatMessage(message, pkg, { color: false }));
  // An app is run and never imported, so it has no types to check.
  if (pkg.exports === undefined && pkg.bin !== undefined) return findings;
  const { types, problems } = await checkPackage(createPackageFromTarballData(bytes));
  return [...findings, ...(types ? problems.map((found) => JSON.stringify(found)) : ['no types'])];
}

const findings = {};
for (const path of process.argv.slice(2)) findings[path] = await findingsIn(path);
console.log(JSON.stringify(findings, null, 2));
