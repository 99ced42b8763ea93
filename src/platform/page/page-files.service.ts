import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../errors/pentimento.error.js';

const BUILT = new URL('../../web/', import.meta.url);
const ASSETS = new URL('assets/', BUILT);

const MIME_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

function notBuilt(): never {
  throw new PentimentoError('UNAVAILABLE', "The page has not been built; run 'npm run build'.");
}

/** Reads what Vite made of `web/`. */
@Injectable()
export class PageFilesService {
  readDocument(): Promise<Buffer> {
    return readFile(new URL('index.html', BUILT)).catch(notBuilt);
  }

  /** The name is looked up in the folder's listing, so it cannot lead out of it. */
  async readAsset(name: string): Promise<{ bytes: Buffer; mimeType: string }> {
    const names = await readdir(ASSETS).catch(notBuilt);
    const mimeType = MIME_TYPES[extname(name)];
    if (!mimeType || !names.includes(name)) {
      throw new PentimentoError('NOT_FOUND', 'The page has no such file; reload it.');
    }
    return { bytes: await readFile(new URL(name, ASSETS)), mimeType };
  }
}
