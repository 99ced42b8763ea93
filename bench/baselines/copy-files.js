// Reads, hashes, writes and syncs each file of one folder into another, and does nothing else.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [from, to] = process.argv.slice(2);
for (const name of readdirSync(from)) {
  const bytes = readFileSync(join(from, name));
  writeFileSync(join(to, createHash('sha256').update(bytes).digest('hex')), bytes, { flush: true });
}
