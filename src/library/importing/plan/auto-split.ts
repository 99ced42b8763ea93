import { basename } from 'node:path';
import { chunks } from '../../../platform/collections/chunks.js';
import { groupBy } from '../../../platform/collections/group-by.js';
import { API } from '../../../platform/http/api-path.js';
import { LIMITS } from '../../../platform/limits.js';
import { pathBelow } from '../../files/base-folder.js';
import type { ImportFile } from '../../files/source-file.js';
import type { ImportClient } from '../client/import-client.js';
import { groupPictures } from '../grouping/group-pictures.js';
import type { GroupablePicture, Work } from '../grouping/picture.js';
import { groupingParameters } from '../grouping/traits.js';
import { loadFile } from '../load-files.js';
import type { SoughtImage } from '../lookup/picture-key.js';
import type { Destination, HeldFile, Share, Splitter } from './plan-import.js';
import { RecentWork } from './recent-work.js';
import { dayOf, workSession } from './session-split.js';
import type { SessionChoice } from './splits.js';

type PictureFile<File = ImportFile> = File & GroupablePicture & SoughtImage;

/** Gives each piece of work a session. A picture that the library knows goes to its own session. */
export class AutoSplit<File extends ImportFile> implements Splitter<File> {
  private readonly recent: RecentWork;
  /** The hashes of the folder's imported files by file name, as an input may give only that. */
  private readonly hashesByName = new Map<string, Set<string>>();
  private readonly sessionsOfFolder = new Set<string>();
  /** Kept, as a watch sorts the same prompts again with each new picture. */
  private readonly vectors = new Map<string, Float32Array>();

  constructor(
    private readonly library: ImportClient,
    private readonly options: SessionChoice,
  ) {
    this.recent = new RecentWork(library);
  }

  async read(file: File): Promise<PictureFile<File>> {
    const path = pathBelow(this.options.base, file.image.name);
    const { facts, key, generation } = await loadFile(file, path);
    const { prompt, operation, inputs, parameters, timestamp } = generation;
    // A slice of a workflow's text would keep all of that text in memory. A clone does not.
    const recipe = structuredClone({ prompt, inputs, parameters: groupingParameters(parameters) });
    const { hash: imageHash, width, height } = facts;
    const dimensions = { width, height };
    return { ...file, ...recipe, imageHash, key, path, operation, dimensions, timestamp };
  }

  noteImported({ name, imageHash, sessionId }: HeldFile): void {
    this.sessionsOfFolder.add(sessionId);
    const key = basename(name).normalize();
    this.hashesByName.set(key, (this.hashesByName.get(key) ?? new Set<string>()).add(imageHash));
  }

  async split(files: PictureFile<File>[]): Promise<Share<PictureFile<File>>[]> {
    const holders = await this.findSessions(files);
    const bySession = groupBy(files, ({ imageHash }) => holders.get(imageHash));
    const destinations: Share<PictureFile<File>>[] = [];
    for (const [sessionId, own] of bySession) {
      if (sessionId === undefined) continue;
      // These are sent too: they may mend a damaged image, or bring a new rating or sidecar.
      destinations.push({ sessionId, files: own });
      for (const { image, imageHash } of own)
        this.noteImported({ name: image.name, imageHash, sessionId });
    }
    const fresh = bySession.get(undefined);
    if (!fresh) return destinations;

    const taken = new Set<string>();
    for (const work of await this.group(fresh)) {
      const own = work.pictures.filter((each): each is PictureFile<File> => 'image' in each);
      const { sessionId } = work;
      const session = sessionId === undefined ? await this.newSession(work, taken) : { sessionId };
      if (own.length > 0) destinations.push({ ...session, files: own });
    }
    return destinations;
  }

  private async group(files: PictureFile[]): Promise<Work[]> {
    const { session: prefix } = this.options;
    const mayJoin = (id: string): boolean =>
      prefix === undefined || id.startsWith(`${prefix}-`) || this.sessionsOfFolder.has(id);
    const sessionIds = new Set((await this.recent.refresh()).filter(mayJoin));
    const sources = await this.findSources(files);
    const groupWithSessions = async (): Promise<Work[]> => {
      const known: GroupablePicture[] = [];
      for (const id of sessionIds) known.push(...(await this.recent.picturesOf(id)));
      const hashes = new Set(known.map(({ imageHash }) => imageHash));
      const missing = sources.filter(({ imageHash }) => !hashes.has(imageHash));
      return groupPictures([...known, ...missing, ...files], (texts) => this.embed(texts));
    };

    // An old session is not among the recent ones, so it is looked up by the id that it would get.
    const works = await groupWithSessions();
    const count = sessionIds.size;
    for (const work of works.filter(({ sessionId }) => sessionId === undefined)) {
      const namesake = await this.recent.findSession(this.sessionFor(work).sessionId);
      if (namesake) sessionIds.add(namesake.id);
    }
    return sessionIds.size === count ? works : groupWithSessions();
  }

  private async embed(texts: string[]): Promise<Float32Array[]> {
    const unknown = [...new Set(texts)].filter((text) => !this.vectors.has(text));
    for (const some of chunks(unknown, LIMITS.embeddedTexts)) {
      const body = { texts: some };
      const vectors = await this.library.call<number[][]>('POST', `${API}/text-vectors`, body);
      if (vectors.length === 0) return [];
      vectors.forEach((vector, at) => this.vectors.set(some[at] ?? '', Float32Array.from(vector)));
    }
    return texts.flatMap((text) => this.vectors.get(text) ?? []);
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
  private async findSessions(images: SoughtImage[]): Promise<Map<string, string | undefined>> {
    const known = await this.library.lookUp(images);
    return new Map([...known].map(([hash, { holders }]) => [hash, holders[0]?.sessionId]));
  }

  private async newSession(work: Work, taken: Set<string>): Promise<Destination> {
    for (let number = 1; ; number++) {
      const session = this.sessionFor(work, number);
      if (taken.has(session.sessionId)) continue;
      taken.add(session.sessionId);
      if (!(await this.recent.findSession(session.sessionId))) return session;
    }
  }

  private sessionFor({ title, pictures }: Work, number = 1): Destination {
    const name = title || dayOf(pictures[0]?.timestamp ?? new Date());
    return workSession(number > 1 ? `${name} ${number}` : name, this.options.session);
  }
}
