import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: ['rails rails railties', 'sinatra', 'hanami', 'grape'],
  rpc: ['grpc', 'graphql'],
  orm: ['activerecord', 'sequel', 'mongoid'],
  database: ['postgresql pg', 'mysql mysql2 trilogy', 'sqlite sqlite3', 'redis'],
  queue: ['sidekiq', 'resque', 'solid_queue', 'rabbitmq bunny'],
  test: ['rspec rspec rspec-core rspec-rails', 'minitest', 'capybara', 'cucumber'],
  lint: ['rubocop'],
  docs: ['jekyll'],
};
