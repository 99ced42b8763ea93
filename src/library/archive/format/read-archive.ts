import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { inspectImage } from '../../../images/formats/inspect-image.js';
import type { ImageFacts } from '../../../images/image.js';
import { invalid } from '../../../platform/errors/pentimento.error.js';
import { imagesHeldBy } from '../../../sessions/iterations/iteration.js';
import {
  END,
  type ArchiveEntry,
  FORMAT,
  FORMAT_VERSION,
  HEAD,
  IMAGE_FILE,
  jsonLines,
  PAGE_FILE,
  SESSION_FILE,
  SIDECAR_FILE,
} from './layout.js';
import {
  invalidArchive,
  readEnd,
  readObject,
  readPage,
  readSession,
  type SessionRecord,
} from './records.js';
import { SessionCheck } from './session-check.js';
import { readTar } from './tar.js';

export interface ArchivedSession<Stored> {
  record: SessionRecord;
  /** In the current version of the format, whichever the archive has. */
  pages: Stored[];
  erasedCount: number;
}

export interface Archive<Stored> {
  sessions: ArchivedSession<Stored>[];
  images: Map<string, Stored>;
  sidecars: Map<string, Stored>;
  /** The images that were lost already when it was exported. */
  missingImages: string[];
}

/** Stores an entry's bytes for later, and says where. */
type StoreEntry<Stored> = (bytes: Buffer) => Promise<Stored>;

/** Resolves only if the whole archive is valid. */
export async function readArchive<Stored>(
  source: Readable,
  store: StoreEntry<Stored>,
): Promise<Archive<Stored>> {
  const reader = new ArchiveReader(store);
  for await (const entry of readTar(source)) await reader.add(entry);
  return reader.finish();
}

const summaryOf = ({ mimeType, byteLength, width, height }: ImageFacts): string =>
  [mimeType, byteLength, width, height].join();

class ArchiveReader<Stored> {
  /** Tar checks only its headers. An image or a sidecar is checked by its name, and the rest by this. */
  private readonly checksum = createHash('sha256');
  private readonly sessions = new Map<string, ArchivedSession<Stored>>();
  private readonly images = new Map<string, Stored>();
  /** By hash, a summary of each image that an iteration names and that is not yet read. */
  private readonly expectedImages = new Map<string, string>();
  private readonly sidecars = new Map<string, Stored>();
  private readonly expectedSidecars = new Set<string>();
  private current?: { session: ArchivedSession<Stored>; check: SessionCheck };
  private version?: number;
  private missingImages?: string[];

  constructor(private readonly store: StoreEntry<Stored>) {}

  async add(entry: ArchiveEntry): Promise<void> {
    const { name, bytes } = entry;
    const hash = IMAGE_FILE.exec(name)?.[1];
    const sidecarHash = SIDECAR_FILE.exec(name)?.[1];
    const acceptsSessions = this.images.size + this.sidecars.size === 0;
    if (!this.version) this.addHead(entry);
    else if (this.missingImages) throw invalidArchive(`it goes on after ${END}`);
    else if (hash) await this.addImage(hash, entry);
    else if (sidecarHash) await this.addSidecar(sidecarHash, entry);
    else if (name === END) this.addEnd(entry);
    else if (acceptsSessions && SESSION_FILE.test(name)) this.addSession(entry);
    else if (acceptsSessions && PAGE_FILE.test(name)) await this.addPage(entry);
    else throw invalidArchive(`${name.slice(0, 100)} has no place where it stands`);
    if (!hash && !sidecarHash) this.checksum.update(bytes);
  }

  finish(): Archive<Stored> {
    const { images, sidecars, missingImages } = this;
    if (!missingImages) throw invalidArchive('it is cut short');
    return { sessions: [...this.sessions.values()], images, sidecars, missingImages };
  }

  private addHead({ name, bytes }: ArchiveEntry): void {
    const head = name === HEAD ? readObject(bytes.toString(), name) : {};
    if (head.format !== FORMAT || typeof head.version !== 'number' || head.version < 1) {
      throw invalidArchive(`it does not begin with a valid ${HEAD}`);
    }
    if (head.version > FORMAT_VERSION) {
      throw invalid(
        `The archive has format ${head.version}, and this Pentimento reads up to ${FORMAT_VERSION}; upgrade it.`,
      );
    }
    this.version = head.version;
  }

  private addSession({ name, bytes }: ArchiveEntry): void {
    this.current?.check.end();
    const record = readSession(bytes, name);
    if (this.sessions.has(record.id)) throw invalidArchive(`it holds session '${record.id}' twice`);
    this.current = {
      session: { record, pages: [], erasedCount: 0 },
      check: new SessionCheck(record),
    };
    this.sessions.set(record.id, this.current.session);
  }

  private async addPage({ name, bytes }: ArchiveEntry): Promise<void> {
    if (!this.current) throw invalidArchive(`${name} belongs to no session`);
    const page = readPage(bytes, name, this.version);
    for (const iteration of page) {
      this.current.check.add(iteration);
      if (iteration.erased) this.current.session.erasedCount++;
      for (const { hash } of iteration.sidecars) this.expectedSidecars.add(hash);
    }
    for (const image of page.flatMap(imagesHeldBy)) {
      const summary = summaryOf(image);
      if ((this.expectedImages.get(image.hash) ?? summary) !== summary) {
        throw invalidArchive(`it describes image ${image.hash} in two ways`);
      }
      this.expectedImages.set(image.hash, summary);
    }
    this.current.session.pages.push(await this.store(jsonLines(page)));
  }

  private async addSidecar(hash: string, { name, bytes }: ArchiveEntry): Promise<void> {
    if (createHash('sha256').update(bytes).digest('hex') !== hash)
      throw invalidArchive(`${name} is damaged`);
    if (!this.expectedSidecars.delete(hash))
      throw invalidArchive(`${name} belongs to no iteration`);
    this.sidecars.set(hash, await this.store(bytes));
  }

  private async addImage(hash: string, { name, bytes }: ArchiveEntry): Promise<void> {
    const image = await inspectImage(bytes).catch(() => undefined);
    if (image?.facts.hash !== hash) throw invalidArchive(`${name} is damaged`);
    if (this.expectedImages.get(hash) !== summaryOf(image.facts)) {
      throw invalidArchive(`${name} is not an image that its iterations describe`);
    }
    this.expectedImages.delete(hash);
    this.images.set(hash, await this.store(bytes));
  }

  private addEnd({ name, bytes }: ArchiveEntry): void {
    this.current?.check.end();
    const { checksum, missingImages } = readEnd(bytes, name, this.expectedImages.size);
    if (checksum !== this.checksum.copy().digest('hex'))
      throw invalidArchive('its text does not match its checksum');
    for (const hash of missingImages) this.expectedImages.delete(hash);
    const [missingImage] = this.expectedImages.keys();
    if (missingImage) throw invalidArchive(`it lacks image ${missingImage}`);
    const [missingSidecar] = this.expectedSidecars;
    if (missingSidecar) throw invalidArchive(`it lacks sidecar ${missingSidecar}`);
    this.missingImages = missingImages;
  }
}
