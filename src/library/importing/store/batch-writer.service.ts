import { Injectable } from '@nestjs/common';
import { isMaskedCopy } from '../../../generators/provenance.js';
import type { StorageMethod } from '../../../images/image.js';
import { isOutOfSpace } from '../../../platform/errors/outage.js';
import { SessionWriter } from '../../../sessions/session-writer.service.js';
import { InpaintSources } from '../../recording/inpaint-sources.service.js';
import { RereadService } from '../../reread/reread.service.js';
import {
  DISK_FULL,
  ERASED_WARNING,
  failed,
  FILLED_IN_WARNING,
  IMPORTING,
  MOVED_WARNING,
  RERATED_WARNING,
} from '../import-report.js';
import type { ImportedFileDto, ImportQuery } from '../import.dto.js';
import type { LoadedFile } from '../load-files.js';
import { IMPORT_BATCH } from '../plan/batches.js';
import { DiskSpace } from './disk-space.service.js';
import { type Duplicate, DuplicateFinder } from './duplicate-finder.service.js';
import { FileAppender } from './file-appender.service.js';
import { ImportsRepository } from './imports.repository.js';
import type { Placement } from './lineage.js';
import { RewriteFollower } from './rewrite-follower.service.js';

const OLDER = "It is older than the session's latest iteration, so it did not become current.";
const NOT_LINKED =
  "It was copied: a hard link needs a file that is named by path, on the data folder's drive, and images that are kept there.";
/** With this much room to spare, a batch fits whatever other batches are writing meanwhile. */
const AMPLE_BYTES = 4 * IMPORT_BATCH.bytes;

/** What the batches of one import share. */
interface ImportRun extends Required<ImportQuery> {
  sessionId: string;
  sessionCreated: boolean;
  /** Once a file does not fit, no later one is added, as that would put them out of order. */
  isDiskFull: boolean;
}

/** What becomes of one file, filled in as its batch is written. */
interface Outcome {
  file: LoadedFile;
  duplicate?: Duplicate;
  placement?: Placement;
  stored?: StorageMethod;
  isRerated?: boolean;
}

/** Another writer changed which of a batch's images the session holds. */
class ConcurrentWriteError extends Error {}

/** Adds the files that a session lacks, in the order given and in one transaction. */
@Injectable()
export class BatchWriter {
  constructor(
    private readonly writer: SessionWriter,
    private readonly imports: ImportsRepository,
    private readonly finder: DuplicateFinder,
    private readonly appender: FileAppender,
    private readonly follower: RewriteFollower,
    private readonly space: DiskSpace,
    private readonly rereads: RereadService,
    private readonly inpaintSources: InpaintSources,
  ) {}

  /** `previous` is the write of the batch before, which must commit first. */
  async write(
    run: ImportRun,
    files: LoadedFile[],
    previous?: Promise<unknown>,
  ): Promise<ImportedFileDto[]> {
    // Before the lock is taken, so that an erased image is never written to the store again.
    const { duplicates, isOutdated } = await this.finder.find(run, files);
    const outcomes = files.map((file): Outcome => ({ file, duplicate: duplicates.get(file) }));
    if (run.dryRun) return outcomes.map((outcome) => report(outcome, run));
    try {
      if (!(await this.fits(run, outcomes.filter(needsStoring), previous))) {
        return await this.writeWhatFits(run, files, previous);
      }
      await this.commit(run, outcomes, isOutdated, previous);
    } catch (error) {
      if (error instanceof ConcurrentWriteError) return this.write(run, files, previous);
      if (isOutOfSpace(error)) return this.writeWhatFits(run, files, previous);
      throw error;
    }
    const reports: ImportedFileDto[] = [];
    for (const outcome of outcomes) reports.push(await this.complete(run, outcome));
    return reports;
  }

  private async commit(
    run: ImportRun,
    outcomes: Outcome[],
    isOutdated: () => Promise<boolean>,
    after?: Promise<unknown>,
  ): Promise<void> {
    const images = outcomes.filter(needsStoring).map((outcome) => ({
      ...outcome.file,
      onStored: (method: StorageMethod) => (outcome.stored = method),
    }));
    if (images.length === 0 && !outcomes.some(mayBeRerated)) return;
    const options = { action: IMPORTING, createSession: true, images, after };
    const isNewSession = await this.writer.write(run.sessionId, options, async (write) => {
      if (await isOutdated()) throw new ConcurrentWriteError();
      await this.countSharedAsCopied(outcomes);
      const fresh = outcomes.filter(({ duplicate }) => !duplicate).map(({ file }) => file);
      const placed = await this.appender.append(write, fresh);
      for (const outcome of outcomes) {
        const { file, duplicate } = outcome;
        outcome.placement = placed.get(duplicate?.original.imageHash ?? file.facts.hash);
        const index = indexOf(outcome);
        if (!duplicate || index === undefined || !mayBeRerated(outcome)) continue;
        outcome.isRerated = await this.follower.follow(write, index, file, duplicate);
      }
      return write.sessionCreated;
    });
    run.sessionCreated ||= isNewSession;
  }

  /** The store keeps a picture once, but a report must not tell that another namespace has it. */
  private async countSharedAsCopied(outcomes: Outcome[]): Promise<void> {
    const found = outcomes.filter((outcome) => needsStoring(outcome) && !outcome.stored);
    const held = await this.imports.findHeld(found.map(({ file }) => file.facts.hash));
    for (const outcome of found) if (!held.has(outcome.file.facts.hash)) outcome.stored = 'copied';
  }

  /** Runs after the commit, as reading stored pictures would hold the session's lock too long. */
  private async complete(run: ImportRun, outcome: Outcome): Promise<ImportedFileDto> {
    const reported = report(outcome, run);
    const { inputs, sidecars } = outcome.file.generation;
    if (reported.index === undefined) return reported;
    if (!outcome.duplicate) {
      if (inputs.some(isMaskedCopy)) await this.inpaintSources.link(run.sessionId, reported.index);
    } else if (await this.rereads.addSidecars(run.sessionId, reported.index, sidecars)) {
      reported.warnings.push(FILLED_IN_WARNING);
    }
    return reported;
  }

  private async fits(
    run: ImportRun,
    toStore: Outcome[],
    previous?: Promise<unknown>,
  ): Promise<boolean> {
    if (toStore.length === 0) return true;
    const bytes = toStore.reduce((sum, { file }) => sum + file.facts.byteLength, 0);
    if (!run.isDiskFull && bytes + AMPLE_BYTES <= (await this.space.forImages())) return true;
    await previous;
    return !run.isDiskFull && bytes <= (await this.space.forImages());
  }

  private async writeWhatFits(
    run: ImportRun,
    files: LoadedFile[],
    previous?: Promise<unknown>,
  ): Promise<ImportedFileDto[]> {
    await previous;
    if (files.length === 1) {
      run.isDiskFull = true;
      return files.map(({ name }) => failed({ name, reason: DISK_FULL }));
    }
    const reports: ImportedFileDto[] = [];
    for (const file of files) reports.push(...(await this.write(run, [file])));
    return reports;
  }
}

const needsStoring = ({ duplicate }: Outcome): boolean => !duplicate || duplicate.restores === true;

const mayBeRerated = ({ duplicate }: Outcome): boolean =>
  duplicate?.originalRating !== undefined || duplicate?.original.wasRerated === true;

const indexOf = ({ duplicate, placement }: Outcome): number | undefined =>
  duplicate?.original.index ?? placement?.index;

function report(outcome: Outcome, { link }: ImportRun): ImportedFileDto {
  const { file, duplicate, placement, stored, isRerated } = outcome;
  const warnings = link && stored === 'copied' ? [NOT_LINKED] : [];
  const { name, facts } = file;
  const common = { name, index: indexOf(outcome), imageHash: facts.hash, stored, warnings };
  if (!duplicate) {
    warnings.push(...file.generation.warnings, ...(placement?.isOlder ? [OLDER] : []));
    return { ...common, status: 'imported' };
  }
  const { erased, isMoved } = duplicate.original;
  if (erased) warnings.push(isMoved ? MOVED_WARNING : ERASED_WARNING);
  if (isRerated) warnings.push(RERATED_WARNING);
  return duplicate.restores
    ? { ...common, status: 'duplicate', restored: true }
    : { ...common, status: 'duplicate', imageHash: duplicate.original.imageHash };
}
