import { basename } from 'node:path';
import type { Connection } from '../../../platform/client/connection.js';
import { codeOf } from '../../../platform/common/failure.js';
import { groupBy } from '../../../platform/common/group-by.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import type { DiskFile } from '../../files/disk-file.js';
import { byGeneration } from '../../files/generation-order.js';
import type { ImportFile } from '../../files/source-file.js';
import { groupPictures } from '../../grouping/group-pictures.js';
import type { GroupablePicture, Work } from '../../grouping/picture.js';
import type { ImportOptions } from './import-options.js';
import { lookUpImages } from './look-up-images.js';
import { type PictureFile, readPicture } from './read-picture.js';
import { RecentWork } from './recent-work.js';
import type { Destination } from './send-files.js';
import { dayOf, type ImportedImage, type Splitter, workSession } from './session-split.js';

const isFile = (picture: GroupablePicture): picture is PictureFile => 'image' in picture;

/** Gives each piece of work a session. What the library has or had stays where it is. */
export class AutoSplit implements Splitter<PictureFile> {
  private readonly recent: RecentWork;
  /** The hashes of the folder's imported files, by the names that an input may call them. */
  private readonly hashesByName = new Map<string, Set<string>>();
  private readonly sessionsOfFolder = new Set<string>();

  constructor(
    private readonly service: Connection,
    private readonly options: ImportOptions,
  ) {
    this.recent = new RecentWork(service);
  }

  read(file: ImportFile<DiskFile>): Promise<PictureFile> {
    return readPicture(file, this.options.base);
  }

  noteImported({ name, imageHash, sessionId }: ImportedImage): void {
    this.sessionsOfFolder.add(sessionId);
    const key = basename(name).normalize();
    this.hashesByName.set(key, (this.hashesByName.get(key) ?? new Set<string>()).add(imageHash));
  }

  async split(files: PictureFile[]): Promise<Destination[]> {
    const holders = await this.findSessions(files);
    const held = files.filter(({ imageHash }) => holders.has(imageHash));
    // They are sent too, as the service may have an image to put back, or a rating or a sidecar to read.
    const unmoved = [...groupBy(held, ({ imageHash }) => holders.get(imageHash) ?? '')].map(
      ([sessionId, own]) => ({ sessionId, files: own }),
    );
    for (const { sessionId, files: own } of unmoved) {
      for (const { image, imageHash } of own) {
        this.noteImported({ name: image.name, imageHash, sessionId });
      }
    }
    const fresh = files.filter(({ imageHash }) => !holders.has(imageHash)).sort(byGeneration);
    if (fresh.length === 0) return unmoved;

    const destinations: Destination[] = [...unmoved];
    const taken = new Set<string>();
    for (const work of await this.group(fresh)) {
      const own = work.pictures.filter(isFile);
      const { sessionId } = work;
      const session = sessionId === undefined ? await this.newSession(work, taken) : { sessionId };
      if (own.length > 0) destinations.push({ ...session, files: own });
    }
    return destinations;
  }

  private async group(files: PictureFile[]): Promise<Work[]> {
    await this.recent.refresh();
    const { session: prefix } = this.options;
    const sessionIds = new Set(
      this.recent.sessionIds.filter(
        (id) =>
          prefix === undefined || id.startsWith(`${prefix}-`) || this.sessionsOfFolder.has(id),
      ),
    );
    const sources = await this.findSources(files);
    const groupWithSessions = async (): Promise<Work[]> => {
      const known: GroupablePicture[] = [];
      for (const id of sessionIds) known.push(...(await this.recent.picturesOf(id)));
      const hashes = new Set(known.map(({ imageHash }) => imageHash));
      const missing = sources.filter(({ imageHash }) => !hashes.has(imageHash));
      return groupPictures([...known, ...missing, ...files]);
    };

    // A work that was left long ago is not among the recent ones, but is found by its name.
    const works = await groupWithSessions();
    const count = sessionIds.size;
    for (const work of works.filter(({ sessionId }) => sessionId === undefined)) {
      const namesake = await this.recent.findSession(this.sessionFor(work).sessionId);
      if (namesake) sessionIds.add(namesake.id);
    }
    return sessionIds.size === count ? works : groupWithSessions();
  }

  /** The library's pictures that these files were made from, with only what grouping needs. */
  private async findSources(files: PictureFile[]): Promise<GroupablePicture[]> {
    const users = new Map<string, { path: string; timestamp: Date }>();
    for (const { inputs, timestamp } of files) {
      for (const { imageHash, fileName } of inputs) {
        const path = fileName?.normalize() ?? '';
        for (const hash of [imageHash, ...(this.hashesByName.get(path) ?? [])]) {
          if (hash !== null && !users.has(hash)) users.set(hash, { path, timestamp });
        }
      }
    }
    const sessions = await this.findSessions([...users.keys()].map((imageHash) => ({ imageHash })));
    return [...users].flatMap(([imageHash, user]): GroupablePicture[] => {
      const sessionId = sessions.get(imageHash);
      const blank = { prompt: '', inputs: [], parameters: {} };
      return sessionId ? [{ ...blank, ...user, operation: 'generate', imageHash, sessionId }] : [];
    });
  }

  /** For each hash, the session that has the image, or else one that had it. */
  private async findSessions(
    images: { imageHash: string }[],
  ): Promise<Map<string, string | undefined>> {
    try {
      const known = await lookUpImages(this.service, images);
      return new Map([...known].map(([hash, { holders }]) => [hash, holders[0]?.sessionId]));
    } catch (error) {
      if (!['NOT_FOUND', 'VALIDATION_FAILED'].includes(codeOf(error) ?? '')) throw error;
      throw new PentimentoError(
        'VALIDATION_FAILED',
        'The service is too old for --split auto; update it, or split another way.',
      );
    }
  }

  private async newSession(work: Work, taken: Set<string>): Promise<Omit<Destination, 'files'>> {
    for (let number = 1; ; number++) {
      const session = this.sessionFor(work, number);
      if (taken.has(session.sessionId)) continue;
      taken.add(session.sessionId);
      if (!(await this.recent.findSession(session.sessionId))) return session;
    }
  }

  private sessionFor({ title, pictures }: Work, number = 1): Omit<Destination, 'files'> {
    const name = title || dayOf(pictures[0]?.timestamp ?? new Date());
    return workSession(number > 1 ? `${name} ${number}` : name, this.options.session);
  }
}
