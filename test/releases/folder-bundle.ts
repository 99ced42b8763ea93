import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { pack, unpack } from '../support/archives.js';

/** A folder as a tar in Brotli, whose long window sees that Postgres's three databases are alike. */
export async function bundle(folder) {
  const entries = readdirSync(folder, { recursive: true })
    .map((name) => ({ name, stats: statSync(join(folder, name)) }))
    .sort((a, b) => a.stats.size - b.stats.size || (a.name < b.name ? -1 : 1))
    .map(({ name, stats }) =>
      stats.isDirectory()
        ? { name: `${name}/`, type: 'directory' }
        : { name, bytes: readFileSync(join(folder, name)) },
    );
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 };
  return brotliCompressSync(await pack(entries), { params });
}

export async function unbundle(file, folder) {
  const entries = await unpack(brotliDecompressSync(readFileSync(file)));
  const isFolder = ({ name }) => name.endsWith('/');
  for (const { name } of entries.filter(isFolder)) {
    mkdirSync(join(folder, name), { recursive: true, mode: 0o700 });
  }
  for (const { name, bytes } of entries.filter((entry) => !isFolder(entry))) {
    writeFileSync(join(folder, name), bytes);
  }
}
