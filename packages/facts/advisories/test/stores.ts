import { makeFolder, osvFiles } from '@codegenie/testing';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { openAdvisories } from '../src';
import { importAdvisories } from '../src/import';

const opened = [];

afterEach(() => opened.splice(0).forEach((store) => store.close()));

export function newStore() {
  return join(makeFolder({}), 'store');
}

export function open(folder) {
  const store = openAdvisories(folder);
  if (store) opened.push(store);
  return store;
}

export async function storeWith(...records) {
  return storeOf(osvFiles(...records));
}

export async function storeOf(files) {
  const folder = newStore();
  await importAdvisories([makeFolder(files)], folder);
  return open(folder);
}

export function zipOf(files, { zip64 = false, compress = true } = {}) {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files))
    zip.addBuffer(Buffer.from(text), name, { compress, forceZip64Format: zip64 });
  zip.end({ forceZip64Format: zip64 });
  return buffer(zip.outputStream);
}

export function idsFor(store, name, version, ecosystem = 'npm') {
  return store.flawsOf({ ecosystem, name, version }).map(({ id }) => id);
}
