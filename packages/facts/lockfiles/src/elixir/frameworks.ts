import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: ['phoenix', 'plug'],
  ui: ['phoenix-liveview phoenix_live_view'],
  rpc: ['graphql absinthe', 'grpc'],
  orm: ['ecto ecto ecto_sql', 'ash'],
  database: ['postgresql postgrex', 'mysql myxql', 'sqlite exqlite ecto_sqlite3', 'redis redix'],
  queue: ['oban', 'broadway', 'rabbitmq amqp'],
  lint: ['credo'],
};
