import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: [
    'laravel laravel/framework',
    'symfony symfony/framework-bundle symfony/symfony',
    'slim slim/slim',
    'cakephp cakephp/cakephp',
    'drupal drupal/core drupal/core-recommended',
    'yii yiisoft/yii2',
  ],
  ui: ['twig twig/twig', 'livewire livewire/livewire'],
  orm: ['doctrine doctrine/orm'],
  database: ['redis predis/predis', 'mongodb mongodb/mongodb'],
  queue: ['rabbitmq php-amqplib/php-amqplib'],
  test: ['phpunit phpunit/phpunit', 'pest pestphp/pest'],
  lint: ['phpstan phpstan/phpstan'],
};
