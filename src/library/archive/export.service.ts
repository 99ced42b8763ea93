import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { ImageType } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.service.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { VERSION } from '../../platform/version.js';
import { imagesHeldBy } from '../../sessions/iterations/iteration.js';
import { SidecarsRepository } from '../../sessions/iterations/sidecars.repository.js';
import { sessionNotFound } from '../../sessions/session-errors.js';
import { ImageLeases } from '../../sessions/storage/image-leases.service.js';
import { Spool, type Spooled } from '../files/spool.js';
import type { ExportQuery } from './archive.dto.js';
import { ArchiveRepository } from './archive.repository.js';
import {
  END,
  type ArchiveEntry,
  FORMAT,
  FORMAT_VERSION,
  HEAD,
  imageFile,
  jsonLines,
  pageFile,
  sessionFile,
  sidecarFile,
} from './format/layout.js';
import { type EndRecord, type IterationRecord, toSessionRecord } from './format/records.js';
import { writeTar } from './format/tar.js';

interface Snapshot {
  texts: Map<string, Spooled>;
  checksum: string;
  images: Map<string, ImageType>;
}

@Injectable()
export class ExportService {
  constructor(
    private readonly db: Database,
    private readonly archive: ArchiveRepository,
    private readonly leases: ImageLeases,
    private readonly originals: OriginalsService,
    private readonly sidecars: SidecarsRepository,
    private readonly settings: Settings,
  ) {}

  /** The rows go to disk first, so however slow `send` is, it keeps no connection waiting. */
  export(
    { sessionId, allowMissing = false }: ExportQuery,
    send: (tar: AsyncIterable<Uint8Array>) => Promise<void>,
  ): Promise<void> {
    return this.leases.withLeaseOnAll(() =>
      Spool.use(this.settings, async (spool) => {
        const snapshot = await this.takeSnapshot(sessionId, spool);
        await send(writeTar(this.entriesOf(snapshot, allowMissing)));
      }),
    );
  }

  private takeSnapshot(sessionId: string | undefined, spool: Spool): Promise<Snapshot> {
    const texts = new Map<string, Spooled>();
    const sidecars = new Map<string, Spooled>();
    const images = new Map<string, ImageType>();
    const checksum = createHash('sha256');
    const add = async (name: string, records: object[]): Promise<void> => {
      const bytes = jsonLines(records);
      checksum.update(bytes);
      texts.set(name, await spool.append(bytes));
    };

    return this.db.snapshot(async () => {
      const sessions = await this.archive.sessions(sessionId);
      if (sessionId !== undefined && sessions.length === 0) throw sessionNotFound(sessionId);
      await add(HEAD, [
        { format: FORMAT, version: FORMAT_VERSION, writtenBy: VERSION, exportedAt: new Date() },
      ]);
      for (const [position, session] of sessions.entries()) {
        await add(sessionFile(position), [toSessionRecord(session)]);
        for await (const page of this.archive.pages(session)) {
          await add(pageFile(position, page[0]?.index ?? 0), page);
          for (const { hash, mimeType } of page.flatMap(imagesHeldBy)) images.set(hash, mimeType);
          for await (const { name, bytes } of this.sidecarEntries(session.key, page)) {
            if (!sidecars.has(name)) sidecars.set(name, await spool.append(bytes));
          }
        }
      }
      return { texts: new Map([...texts, ...sidecars]), images, checksum: checksum.digest('hex') };
    });
  }

  private async *sidecarEntries(key: number, page: IterationRecord[]): AsyncIterable<ArchiveEntry> {
    for (const { index, sidecars } of page) {
      if (sidecars.length === 0) continue;
      for (const { bytes } of await this.sidecars.find(key, index)) {
        yield { name: sidecarFile(createHash('sha256').update(bytes).digest('hex')), bytes };
      }
    }
  }

  private async *entriesOf(
    { texts, images, checksum }: Snapshot,
    allowMissing: boolean,
  ): AsyncIterable<ArchiveEntry> {
    for (const [name, { read }] of texts) yield { name, bytes: await read() };

    const end: EndRecord = { checksum, missingImages: [] };
    for (const [hash, mimeType] of images) {
      const found = await this.originals.examine(hash);
      if (Buffer.isBuffer(found)) yield { name: imageFile({ hash, mimeType }), bytes: found };
      else if (allowMissing) end.missingImages.push(hash);
      else throw new PentimentoError('NOT_FOUND', `Image ${hash} is ${found}.`);
    }
    yield { name: END, bytes: jsonLines([end]) };
  }
}
