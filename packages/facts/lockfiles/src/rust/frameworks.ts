import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: ['axum', 'actix-web', 'rocket', 'warp'],
  ui: ['leptos', 'yew', 'dioxus', 'egui'],
  desktop: ['tauri'],
  rpc: ['grpc tonic', 'graphql async-graphql juniper'],
  orm: ['diesel', 'sea-orm', 'sqlx'],
  database: ['postgresql postgres tokio-postgres', 'sqlite rusqlite', 'mongodb', 'redis'],
  queue: ['kafka rdkafka', 'rabbitmq lapin'],
  async: ['tokio'],
  test: ['criterion', 'proptest'],
  cli: ['clap'],
};
