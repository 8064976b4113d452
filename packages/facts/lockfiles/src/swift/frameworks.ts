import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: ['vapor github.com/vapor/vapor', 'hummingbird github.com/hummingbird-project/hummingbird'],
  rpc: ['grpc github.com/grpc/grpc-swift', 'graphql github.com/apollographql/apollo-ios'],
  orm: ['fluent github.com/vapor/fluent'],
  database: ['postgresql github.com/vapor/postgres-nio', 'sqlite github.com/groue/grdb.swift'],
  async: ['swift-nio github.com/apple/swift-nio'],
  test: ['quick github.com/quick/quick'],
  cli: ['swift-argument-parser github.com/apple/swift-argument-parser'],
};
