import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Module } from '@nestjs/common';
import { TypeOrmModule, type TypeOrmModuleOptions } from '@nestjs/typeorm';
import pg from 'pg';
import type { DataSourceOptions } from 'typeorm';
import { Settings } from '../config/settings.js';
import { connect } from './connect.js';
import { EmbeddedPostgres } from './embedded/embedded-postgres.js';
import { UpkeepService } from './embedded/upkeep.service.js';
import { PooledClient } from './pooled-client.js';

const MIGRATIONS = fileURLToPath(new URL('./migrations', import.meta.url));
const NOTICE_DEAD_PEERS = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

async function optionsFor(
  { databaseUrl }: Settings,
  embedded: EmbeddedPostgres,
): Promise<TypeOrmModuleOptions> {
  return {
    type: 'postgres',
    driver: pg,
    ...(databaseUrl && { url: databaseUrl, connectTimeoutMS: 10_000 }),
    extra: { Client: PooledClient, ...(databaseUrl ? NOTICE_DEAD_PEERS : await embedded.start()) },
    applicationName: 'pentimento',
    autoLoadEntities: true,
    installExtensions: false,
    migrations: [join(MIGRATIONS, '*.js')],
    migrationsTableName: 'pentimento_migrations',
    toRetry: () => false,
  };
}

@Module({
  imports: [
    TypeOrmModule.forRootAsync({
      extraProviders: [EmbeddedPostgres],
      inject: [Settings, EmbeddedPostgres],
      useFactory: optionsFor,
      dataSourceFactory: (options) => connect(options as DataSourceOptions),
    }),
  ],
  providers: [UpkeepService],
})
export class DatabaseModule {}
