import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: [
    'spring-boot org.springframework.boot:*',
    'spring-mvc org.springframework:spring-webmvc',
    'quarkus io.quarkus:*',
    'micronaut io.micronaut:*',
    'ktor io.ktor:ktor-server-core io.ktor:ktor-server-netty',
    'vertx io.vertx:*',
    'http4s org.http4s:*',
    'scalatra org.scalatra:*',
    'dropwizard io.dropwizard:*',
  ],
  ui: ['thymeleaf org.thymeleaf:* org.springframework.boot:spring-boot-starter-thymeleaf'],
  mobile: ['jetpack-compose androidx.compose.ui:*', 'hilt com.google.dagger:hilt-android'],
  rpc: ['grpc io.grpc:*', 'graphql com.graphql-java:graphql-java'],
  orm: [
    'hibernate org.hibernate:hibernate-core org.hibernate.orm:*',
    'spring-data-jpa org.springframework.data:spring-data-jpa org.springframework.boot:spring-boot-starter-data-jpa',
    'room androidx.room:*',
    'mybatis org.mybatis:*',
    'jooq org.jooq:jooq',
    'flyway org.flywaydb:*',
    'liquibase org.liquibase:liquibase-core',
  ],
  database: [
    'postgresql org.postgresql:postgresql',
    'mysql com.mysql:mysql-connector-j mysql:mysql-connector-java',
    'h2 com.h2database:h2',
    'mongodb org.mongodb:*',
    'redis redis.clients:jedis io.lettuce:lettuce-core',
  ],
  queue: [
    'kafka org.apache.kafka:* org.springframework.kafka:*',
    'rabbitmq com.rabbitmq:amqp-client org.springframework.amqp:*',
  ],
  ml: ['spark org.apache.spark:*'],
  test: [
    'junit junit:junit org.junit.jupiter:* org.springframework.boot:spring-boot-starter-test',
    'testng org.testng:testng',
    'mockito org.mockito:*',
    'testcontainers org.testcontainers:*',
    'spock org.spockframework:*',
    'kotest io.kotest:*',
  ],
};
