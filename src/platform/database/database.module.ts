import { ClsPluginTransactional } from '@nestjs-cls/transactional';
import { TransactionalAdapterTypeOrm } from '@nestjs-cls/transactional-adapter-typeorm';
import { Global, Module } from '@nestjs/common';
import { TypeOrmModule, type TypeOrmModuleOptions } from '@nestjs/typeorm';
import { ClsModule } from 'nestjs-cls';
import pg from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { Settings } from '../config/settings.js';
import { connect } from './connect.js';
import { Database } from './database.service.js';
import { EmbeddedPostgres } from './embedded/embedded-postgres.js';
import { UpkeepService } from './embedded/upkeep.service.js';
import { MIGRATIONS } from './migrations/index.js';

const TCP_KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

async function optionsFor(
  { databaseUrl }: Settings,
  embedded: EmbeddedPostgres,
): Promise<TypeOrmModuleOptions> {
  return {
    type: 'postgres',
    driver: pg,
    ...(databaseUrl && { url: databaseUrl, connectTimeoutMS: 10_000 }),
    extra: databaseUrl ? TCP_KEEP_ALIVE : await embedded.start(),
    applicationName: 'pentimento',
    autoLoadEntities: true,
    installExtensions: false,
    migrations: MIGRATIONS,
    migrationsTableName: 'pentimento_migrations',
    toRetry: () => false,
  };
}

@Global()
@Module({
  imports: [
    TypeOrmModule.forRootAsync({
      extraProviders: [EmbeddedPostgres],
      inject: [Settings, EmbeddedPostgres],
      useFactory: optionsFor,
      dataSourceFactory: (options) => connect(options as DataSourceOptions),
    }),
    ClsModule.forRoot({
      global: true,
      plugins: [
        new ClsPluginTransactional({
          adapter: new TransactionalAdapterTypeOrm({ dataSourceToken: DataSource }),
        }),
      ],
    }),
  ],
  providers: [Database, UpkeepService],
  exports: [Database],
})
export class DatabaseModule {}
