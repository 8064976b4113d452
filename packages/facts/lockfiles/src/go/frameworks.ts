import type { FrameworkTable } from '../ecosystem';

export const FRAMEWORKS: FrameworkTable = {
  web: [
    'gin github.com/gin-gonic/gin',
    'echo github.com/labstack/echo',
    'fiber github.com/gofiber/fiber',
    'chi github.com/go-chi/chi',
    'gorilla-mux github.com/gorilla/mux',
  ],
  rpc: [
    'grpc google.golang.org/grpc',
    'connect connectrpc.com/connect',
    'graphql github.com/99designs/gqlgen',
  ],
  orm: ['gorm gorm.io/gorm', 'ent entgo.io/ent', 'sqlx github.com/jmoiron/sqlx'],
  database: [
    'postgresql github.com/jackc/pgx github.com/lib/pq',
    'mysql github.com/go-sql-driver/mysql',
    'sqlite github.com/mattn/go-sqlite3 modernc.org/sqlite',
    'mongodb go.mongodb.org/mongo-driver',
    'redis github.com/redis/go-redis github.com/go-redis/redis',
  ],
  queue: [
    'kafka github.com/segmentio/kafka-go github.com/IBM/sarama github.com/twmb/franz-go',
    'rabbitmq github.com/rabbitmq/amqp091-go',
    'nats github.com/nats-io/nats.go',
    'temporal go.temporal.io/sdk',
  ],
  test: ['testify github.com/stretchr/testify', 'ginkgo github.com/onsi/ginkgo'],
  cli: ['cobra github.com/spf13/cobra'],
};
