import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import sharp from 'sharp';

/** Unifont has a glyph for every character, but cannot join those of Devanagari. */
const FONTS = {
  'Noto Sans Devanagari':
    '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff',
  UnifontEX: '@fontsource/unifontex/files/unifontex-latin-400-normal.woff',
};

/** Fonts for the scripts that a server has none for. They are loaded on first use. */
@Injectable()
export class FallbackFonts implements OnApplicationShutdown {
  private folder?: Promise<string>;

  async load(): Promise<void> {
    this.folder ??= unpack().catch((error: unknown) => {
      this.folder = undefined;
      throw error;
    });
    await this.folder;
  }

  async onApplicationShutdown(): Promise<void> {
    // Windows keeps a loaded font locked, and a file left in the temporary folder does no harm.
    await this.folder?.then((folder) => rm(folder, { recursive: true })).catch(() => undefined);
  }
}

/** sharp draws from no WOFF file, and keeps a font that it has once been given. */
async function unpack(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'pentimento-fonts-'));
  for (const [font, woff] of Object.entries(FONTS)) {
    const fontfile = join(folder, `${font}.ttf`);
    const packed = await readFile(createRequire(import.meta.url).resolve(woff));
    await writeFile(fontfile, await trueTypeParts(packed));
    await sharp({ text: { text: '0', font, fontfile } })
      .raw()
      .toBuffer();
  }
  return folder;
}

/** WOFF 1 is a TrueType file whose tables are each deflated: https://www.w3.org/TR/WOFF/ */
async function trueTypeParts(woff: Buffer): Promise<Buffer[]> {
  const count = woff.readUInt16BE(12);
  const directory = Buffer.alloc(12 + 16 * count);
  woff.copy(directory, 0, 4, 8);
  directory.writeUInt16BE(count, 4);
  const parts: Buffer[] = [directory];
  let offset = directory.length;
  for (let table = 0; table < count; table++) {
    const field = (at: number): number => woff.readUInt32BE(44 + 20 * table + 4 * at);
    const [start, storedLength, length] = [field(1), field(2), field(3)];
    const [tag, checksum] = [field(0), field(4)];
    const stored = woff.subarray(start, start + storedLength);
    const padding = Buffer.alloc(-length & 3);
    parts.push(storedLength < length ? await promisify(inflate)(stored) : stored, padding);
    for (const [at, value] of [tag, checksum, offset, length].entries()) {
      directory.writeUInt32BE(value, 12 + 16 * table + 4 * at);
    }
    offset += length + padding.length;
  }
  return parts;
}
