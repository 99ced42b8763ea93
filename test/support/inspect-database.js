// Opens a library as the service does, and prints the answer to one question as JSON:
// `drift` for the SQL by which entities and migrations differ, or any query.
import { DataSource } from 'typeorm';
import { parseSettings } from '../../dist/config/parse-settings.js';
import { createApp } from '../../dist/server/create-app.js';

const app = await createApp(parseSettings(process.env));
const database = app.get(DataSource);
const [question] = process.argv.slice(2);
const answer =
  question === 'drift'
    ? (await database.driver.createSchemaBuilder().log()).upQueries.map(({ query }) => query)
    : await database.query(question);
await app.close();
console.log(JSON.stringify(answer));
