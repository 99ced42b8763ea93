import { startService } from './service.js';

/** Runs a query on a library that nothing else has open. A running service has its own `query`. */
export async function askDatabase(library, sql) {
  const service = await startService({ library });
  return service.query(sql).finally(() => service.stop());
}

/** The SQL by which a running service's schema differs from what its entities describe. */
export async function schemaDrift(service) {
  const { driver } = await service.dataSource();
  return (await driver.createSchemaBuilder().log()).upQueries.map(({ query }) => query);
}
