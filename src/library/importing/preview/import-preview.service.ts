import { join, resolve } from 'node:path';
import { Injectable } from '@nestjs/common';
import { sha256 } from '../../../images/sha256.js';
import { Semaphore } from '../../../platform/concurrency/semaphore.js';
import type { ImportFile, SourceFile } from '../../files/source-file.js';
import { IMPORT_BATCH } from '../plan/batches.js';
import { planImport, type Splitter } from '../plan/plan-import.js';
import { SplitByName } from '../plan/session-split.js';
import type { PlannedSession, SplitQuery } from './import-preview.dto.js';
import { LocalLibrary } from './local-library.service.js';

const MAX_WAITING = 200;

@Injectable()
export class ImportPreviewService {
  /** Bounds the bytes that all previews together hold in memory. */
  private readonly memory = new Semaphore(IMPORT_BATCH.bytes, MAX_WAITING);

  constructor(private readonly library: LocalLibrary) {}

  /** The sessions that `pentimento import --split` would give a folder of these files. */
  async split(uploaded: ImportFile[], { split, folder }: SplitQuery): Promise<PlannedSession[]> {
    const base = resolve('/', folder);
    const inFolder = (file: SourceFile): SourceFile => ({ ...file, name: join(base, file.name) });
    const files = uploaded.map(({ image, sidecars }) => ({
      image: inFolder(image),
      sidecars: sidecars.map(inFolder),
    }));
    // Grouping loads word lists, which the service need not hold until now.
    const splitter: Splitter<ImportFile> =
      split === 'auto'
        ? new (await import('../plan/auto-split.js')).AutoSplit(this.library, { base })
        : new SplitByName({ base, split });
    const { sessions } = await planImport(files, splitter, {
      admit: (bytes, read) => this.memory.run(bytes, read),
    });
    const positions = new Map(files.map(({ image }, position) => [image, position]));
    return sessions.map(({ batches, ...session }) => ({
      ...session,
      positions: batches.flat().flatMap(({ image }) => positions.get(image) ?? []),
    }));
  }

  /** The ids of the sessions that hold any of these pictures. */
  async findHolders(files: ImportFile[]): Promise<string[]> {
    const images = [];
    for (const { image } of files) {
      const hash = async (): Promise<string> => sha256(await image.read());
      images.push({ imageHash: await this.memory.run(image.byteLength, hash) });
    }
    const known = [...(await this.library.lookUp(images)).values()];
    const holders = known.map(({ holders }) => holders.find(({ erased }) => !erased));
    return [...new Set(holders.flatMap((holder) => holder?.sessionId ?? []))];
  }
}
