import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  ui: ['flutter'],
  web: ['shelf', 'dart-frog dart_frog', 'serverpod'],
  rpc: ['grpc', 'graphql graphql graphql_flutter'],
  orm: ['drift'],
  database: ['sqlite sqflite sqlite3', 'postgresql postgres'],
};
