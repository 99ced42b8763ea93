import { Injectable } from '@nestjs/common';
import { readGeneration, type Generation, type Sidecar } from '../../generators/read-generation.js';
import { filePathOf } from '../../generators/recipe.js';
import { OriginalsService } from '../../images/originals.service.js';
import { readCursor, toCursor } from '../../platform/http/pagination.js';
import { LIMITS } from '../../platform/limits.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import type { StoredIteration } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SidecarsRepository } from '../../sessions/iterations/sidecars.repository.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import { SessionWriter, type SessionWrite } from '../../sessions/session-writer.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { IMPORTING } from '../importing/import-report.js';
import { InpaintSources } from '../recording/inpaint-sources.service.js';
import { fieldChanges, rereadChanges } from './reread-changes.js';
import type { RereadBody, RereadDto, RereadItemDto } from './reread.dto.js';

const ITERATIONS_PER_CALL = 1000;
const REREADING = { kind: 'reread', summary: 'Reread {iterations} of {sessions}' } as const;

/** Reads stored files again, with today's readers or with a sidecar that came late. */
@Injectable()
export class RereadService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly sidecars: SidecarsRepository,
    private readonly originals: OriginalsService,
    private readonly writer: SessionWriter,
    private readonly revisions: RevisionsService,
    private readonly inpaintSources: InpaintSources,
  ) {}

  /** Each iteration changes in a write of its own, so a run that is cut short can be repeated. */
  async reread(sessionId: string, body: RereadBody): Promise<RereadDto> {
    const session = await this.sessions.get(sessionId);
    const applied = body.apply ?? false;
    const result: RereadDto = { applied, examined: 0, items: [], nextCursor: null };
    const indices = await this.remaining(session, body);
    let bytes = 0;
    for (const [position, index] of indices.entries()) {
      if (position === ITERATIONS_PER_CALL || bytes > LIMITS.pageBytes) {
        return { ...result, nextCursor: toCursor([index]) };
      }
      const item = await this.rereadOne(session, index, body);
      if (!item) continue;
      result.examined++;
      if (item.changes.length + item.withheld.length + item.warnings.length === 0) continue;
      result.items.push(item);
      bytes += JSON.stringify(item).length;
    }
    return result;
  }

  /** Keeps the sidecars that an iteration lacks, and fills it in from them. True if it lacked any. */
  async addSidecars(sessionId: string, index: number, arrived: Sidecar[]): Promise<boolean> {
    if (arrived.length === 0) return false;
    const session = await this.sessions.get(sessionId);
    if (newOrChanged(arrived, await this.sidecars.find(session.key, index)).length === 0)
      return false;

    return this.writer.write(sessionId, { action: IMPORTING }, async (write) => {
      const stored = await this.iterations.findStored(write.session, index);
      const kept = await this.sidecars.find(write.session.key, index);
      const fresh = newOrChanged(arrived, kept);
      if (!stored || write.session.key !== session.key || fresh.length === 0) return false;
      write.indices.add(index);
      const before = await this.read(session, stored);
      const rows = fresh.map((sidecar) => ({ ...sidecar, iterationIndex: index }));
      await this.sidecars.put(session.key, rows);
      const read = await this.read(session, stored);
      if (typeof read !== 'object') return true;
      // Only a rating that changed in the files is taken, so that one given here since stays.
      const isRerated = typeof before === 'object' && before.rating !== read.rating;
      const rating = isRerated ? (read.rating ?? 0) : stored.rating;
      const changes = { ...rereadChanges(stored, read, false), rating };
      await this.revisions.change(write, [index], changes);
      return true;
    });
  }

  /** The indices from the cursor on, with one extra past the page to show that more follow. */
  private async remaining(session: Session, { indices, cursor }: RereadBody): Promise<number[]> {
    const [from = 0] = readCursor(cursor, 1) ?? [];
    if (!indices) {
      const length = Math.min(session.iterationCount - from, ITERATIONS_PER_CALL + 1);
      return Array.from({ length }, (_, offset) => from + offset);
    }
    await this.iterations.checkLive(session, indices);
    return [...new Set(indices)].filter((index) => index >= from).sort((a, b) => a - b);
  }

  /** Nothing for an iteration that is erased or has no file. */
  private async rereadOne(
    session: Session,
    index: number,
    { apply = false, overwrite = false }: RereadBody,
  ): Promise<RereadItemDto | undefined> {
    const stored = await this.iterations.findStored(session, index);
    const read = stored && (await this.read(session, stored));
    if (!read) return undefined;
    if (typeof read === 'string') {
      const warnings = [`Its image is ${read}; import the file again, or restore a backup.`];
      return { index, changes: [], withheld: [], warnings };
    }

    const allowed = rereadChanges(stored, read, overwrite);
    const changes = fieldChanges(stored, allowed);
    const withheld = fieldChanges({ ...stored, ...allowed }, rereadChanges(stored, read, true));
    if (apply && changes.length > 0) {
      await this.writer.write(session.id, { action: REREADING }, async (write) => {
        if (write.session.key === session.key) await this.update(write, index, overwrite);
      });
    }
    const warnings = changes.length + withheld.length > 0 ? read.warnings : [];
    return { index, changes, withheld, warnings };
  }

  /** Reads once more under the lock, as a sidecar may have come or the iteration gone meanwhile. */
  private async update(write: SessionWrite, index: number, overwrite: boolean): Promise<void> {
    const stored = await this.iterations.findStored(write.session, index);
    const read = stored && (await this.read(write.session, stored));
    if (!stored || typeof read !== 'object') return;
    const changes = rereadChanges(stored, read, overwrite);
    if (Object.keys(changes).length > 0) await this.revisions.change(write, [index], changes);
  }

  /** The reading, or what is wrong with the stored image, or nothing if there never was one. */
  private async read(
    session: Session,
    stored: StoredIteration,
  ): Promise<Generation | string | undefined> {
    const { index, image } = stored;
    if (!image) return undefined;
    const bytes = await this.originals.examine(image.hash);
    if (!Buffer.isBuffer(bytes)) return bytes;
    const sidecars = await this.sidecars.find(session.key, index);
    const read = readGeneration(bytes, sidecars, filePathOf(stored));
    return { ...read, inputs: await this.inpaintSources.complete(session, stored, read.inputs) };
  }
}

/** The sidecars that are new or changed, up to the limit for an iteration. */
function newOrChanged(arrived: Sidecar[], kept: Sidecar[]): Sidecar[] {
  let room = LIMITS.sidecars - kept.length;
  return arrived.filter(({ name, bytes }) => {
    const sameNamed = kept.find((sidecar) => sidecar.name === name);
    return sameNamed ? !sameNamed.bytes.equals(bytes) : room-- > 0;
  });
}
