import { join, resolve } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Semaphore } from '../../../platform/concurrency/semaphore.js';
import type { ImportFile, SourceFile } from '../../files/source-file.js';
import { OwnConnection } from '../../folders/own-connection.service.js';
import { ImportClient } from '../client/import-client.js';
import { IMPORT_BATCH } from '../plan/batches.js';
import { planImport, type Splitter } from '../plan/plan-import.js';
import { SplitByName } from '../plan/session-split.js';
import type { PlannedSession, SplitQuery } from './import-preview.dto.js';

const MAX_WAITING = 200;

@Injectable()
export class ImportPreviewService {
  /** Bounds the bytes that all previews together hold in memory. */
  private readonly memory = new Semaphore(IMPORT_BATCH.bytes, MAX_WAITING);

  constructor(private readonly connection: OwnConnection) {}

  /** The sessions that `pentimento import --split` would give a folder of these files. */
  async split(uploaded: ImportFile[], query: SplitQuery): Promise<PlannedSession[]> {
    const { split, session, folder } = query;
    const base = resolve('/', folder);
    const inFolder = (file: SourceFile): SourceFile => ({ ...file, name: join(base, file.name) });
    const files = uploaded.map(({ image, sidecars }) => ({
      image: inFolder(image),
      sidecars: sidecars.map(inFolder),
    }));
    const library = new ImportClient(this.connection);
    // Grouping loads word lists, which the service need not hold until now.
    const splitter: Splitter<ImportFile> =
      split === 'auto'
        ? new (await import('../plan/auto-split.js')).AutoSplit(library, { base, session })
        : new SplitByName({ base, session, split });
    const { sessions } = await planImport(files, splitter, {
      admit: (bytes, read) => this.memory.run(bytes, read),
    });
    const positions = new Map(files.map(({ image }, position) => [image, position]));
    return sessions.map(({ batches, ...destination }) => ({
      ...destination,
      positions: batches.flat().flatMap(({ image }) => positions.get(image) ?? []),
    }));
  }
}
