// Runs publint and are-the-types-wrong on each tarball named, and prints their findings as JSON.
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';

/** publint guesses a file's format by pattern, and a module quoted in a string misleads it. V8 knows. */
function isMisread(tarball, { code, args }) {
  if (code !== 'FILE_INVALID_FORMAT' || args.expectFormat !== 'CJS') return false;
  try {
    const member = `package${args.actualFilePath}`;
    compileFunction(
      execFileSync('tar', ['-xzOf', tarball, member], { encoding: 'utf8', stdio: 'pipe' }),
    );
    return true;
  } catch {
    return false;
  }
}

async function findingsIn(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
  const findings = messages
    .filter((message) => !isMisread(path, message))
    .map((message) => formatMessage(message, pkg, { color: false }));
  // An app is run and never imported, so it has no types to check.
  if (pkg.exports === undefined && pkg.bin !== undefined) return findings;
  const { types, problems } = await checkPackage(createPackageFromTarballData(bytes));
  return [...findings, ...(types ? problems.map((found) => JSON.stringify(found)) : ['no types'])];
}

const findings = {};
for (const path of process.argv.slice(2)) findings[path] = await findingsIn(path);
console.log(JSON.stringify(findings, null, 2));
