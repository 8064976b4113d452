import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  rpc: ['graphql Apollo'],
  database: ['realm Realm RealmSwift', 'sqlite FMDB GRDB.swift SQLite.swift'],
  test: ['quick Quick'],
};
