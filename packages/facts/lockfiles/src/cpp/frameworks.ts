import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: ['drogon', 'crow'],
  ui: ['qt qt qt5 qt6 qtbase', 'gtk gtk gtk3 gtk4 gtk+-3.0', 'imgui'],
  rpc: ['grpc'],
  database: ['sqlite sqlite3', 'postgresql postgresql libpq libpqxx'],
  test: ['googletest googletest gtest', 'catch2', 'doctest'],
  cli: ['cli11'],
};
