import { startService } from './service.js';

/** Runs a query on a library that nothing else has open. A running service has its own `query`. */
export async function askDatabase(library, sql) {
  const service = await startService({ library });
  return service.query(sql).finally(() => service.stop());
}

/**
 * The SQL by which a running service's schema differs from what its entities describe. An entity
 * names a namespace's view, and is compared with the table behind it, less that table's `namespace`.
 */
export async function schemaDrift(service) {
  const { driver, entityMetadatas } = await service.dataSource();
  const views = await service.query('SELECT viewname FROM pg_views');
  const confined = entityMetadatas.filter(({ tableName }) =>
    views.some(({ viewname }) => viewname === tableName),
  );
  const rename = (change) => {
    for (const entity of confined) entity.tableName = entity.tablePath = change(entity.tableName);
  };
  rename((name) => `all_${name}`);
  const { upQueries } = await driver.createSchemaBuilder().log();
  rename((name) => name.slice('all_'.length));
  return upQueries
    .map(({ query }) => query)
    .filter(
      (query) => !/DROP (COLUMN "namespace"|INDEX .*_(namespace|file_name)_idx")$/.test(query),
    );
}
