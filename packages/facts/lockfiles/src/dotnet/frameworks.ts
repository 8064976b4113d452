import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: ['aspnet-core microsoft.aspnetcore microsoft.aspnetcore.app microsoft.aspnetcore.all'],
  ui: ['blazor microsoft.aspnetcore.components.webassembly'],
  desktop: ['avalonia'],
  rpc: ['grpc grpc.aspnetcore grpc.net.client grpc.core'],
  orm: [
    'entity-framework entityframework microsoft.entityframeworkcore microsoft.entityframeworkcore.sqlserver microsoft.entityframeworkcore.sqlite npgsql.entityframeworkcore.postgresql',
    'dapper',
  ],
  database: [
    'postgresql npgsql',
    'sql-server microsoft.data.sqlclient',
    'mongodb mongodb.driver',
    'redis stackexchange.redis microsoft.extensions.caching.stackexchangeredis',
  ],
  queue: ['masstransit', 'kafka confluent.kafka', 'rabbitmq rabbitmq.client'],
  test: ['xunit xunit xunit.v3', 'nunit', 'tunit', 'mstest mstest mstest.testframework'],
};
