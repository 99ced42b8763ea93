// Creates a database in the folder given. It is a process of its own because the one that does
// this keeps some 800 MB for as long as it lives.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { messageOf } from '../../errors/failure.js';
import { syncFile, syncFolder } from '../../files/durable-file.js';
import { keepThreadPoolAwake } from '../../process/thread-pool.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder to create the database in.');

keepThreadPoolAwake();
// Whoever started us shows this to the user. Node's own report would quote PGlite's whole source.
process.on('uncaughtException', (error) => {
  console.log(messageOf(error).replace(/\s+/g, ' '));
  process.exit(1);
});
await (await PGlite.create(folder)).close();

const entries = await readdir(folder, { recursive: true, withFileTypes: true });
for (const entry of entries) {
  const path = join(entry.parentPath, entry.name);
  await (entry.isDirectory() ? syncFolder(path) : syncFile(path));
}
await syncFolder(folder);
process.exit(0);
