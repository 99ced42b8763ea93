import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { PentimentoError } from '../../common/pentimento.error.js';
import type { ImageFacts } from '../../images/image.js';
import { inspectImage } from '../../images/inspect-image.js';
import { imagesHeldBy } from '../../sessions/iteration.js';
import {
  END,
  type Entry,
  FORMAT,
  FORMAT_VERSION,
  HEAD,
  IMAGE_FILE,
  jsonLines,
  PAGE_FILE,
  SESSION_FILE,
  SIDECAR_FILE,
  TextChecksum,
} from './layout.js';
import {
  damaged,
  readEnd,
  readObject,
  readPage,
  readSession,
  type SessionRecord,
} from './records.js';
import { SessionCheck } from './session-check.js';
import { readTar } from './tar.js';

export interface ArchivedSession<Kept> {
  record: SessionRecord;
  /** In today's version of the format, whichever the archive has. */
  pages: Kept[];
  erasedCount: number;
}

export interface Archive<Kept> {
  sessions: ArchivedSession<Kept>[];
  images: Map<string, Kept>;
  sidecars: Map<string, Kept>;
  /** The images that were lost already when it was exported. */
  missingImages: string[];
}

/** Stores an entry's bytes for later, and says where. */
type StoreEntry<Kept> = (bytes: Buffer) => Promise<Kept>;

/** Resolves only if the whole archive is sound. */
export async function readArchive<Kept>(
  source: Readable,
  keep: StoreEntry<Kept>,
): Promise<Archive<Kept>> {
  const reader = new ArchiveReader(keep);
  for await (const entry of readTar(source)) await reader.take(entry);
  return reader.finish();
}

const outlineOf = ({ mimeType, byteLength, width, height }: ImageFacts): string =>
  [mimeType, byteLength, width, height].join();

class ArchiveReader<Kept> {
  private readonly checksum = new TextChecksum();
  private readonly sessions = new Map<string, ArchivedSession<Kept>>();
  private readonly images = new Map<string, Kept>();
  /** The images that iterations hold and that have not come yet, each with what it should be. */
  private readonly awaited = new Map<string, string>();
  private readonly sidecars = new Map<string, Kept>();
  private readonly awaitedSidecars = new Set<string>();
  private open?: { session: ArchivedSession<Kept>; check: SessionCheck };
  private version?: number;
  private missingImages?: string[];

  constructor(private readonly keep: StoreEntry<Kept>) {}

  async take(entry: Entry): Promise<void> {
    const { name, bytes } = entry;
    const hash = IMAGE_FILE.exec(name)?.[1];
    const sidecarHash = SIDECAR_FILE.exec(name)?.[1];
    const takesSessions = this.images.size + this.sidecars.size === 0;
    if (!this.version) this.takeHead(entry);
    else if (this.missingImages) throw damaged(`it goes on after ${END}`);
    else if (hash) await this.takeImage(hash, entry);
    else if (sidecarHash) await this.takeSidecar(sidecarHash, entry);
    else if (name === END) this.takeEnd(entry);
    else if (takesSessions && SESSION_FILE.test(name)) this.takeSession(entry);
    else if (takesSessions && PAGE_FILE.test(name)) await this.takePage(entry);
    else throw damaged(`${name.slice(0, 100)} has no place where it stands`);
    if (!hash && !sidecarHash) this.checksum.add(bytes);
  }

  finish(): Archive<Kept> {
    const { images, sidecars, missingImages } = this;
    if (!missingImages) throw damaged('it is cut short');
    return { sessions: [...this.sessions.values()], images, sidecars, missingImages };
  }

  private takeHead({ name, bytes }: Entry): void {
    const head = name === HEAD ? readObject(bytes.toString(), name) : {};
    if (head.format !== FORMAT || typeof head.version !== 'number' || head.version < 1) {
      throw damaged(`it does not begin with a valid ${HEAD}`);
    }
    if (head.version > FORMAT_VERSION) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        `The archive has format ${head.version}, and this Pentimento reads up to ${FORMAT_VERSION}; upgrade it.`,
      );
    }
    this.version = head.version;
  }

  private takeSession({ name, bytes }: Entry): void {
    this.open?.check.end();
    const record = readSession(bytes, name);
    if (this.sessions.has(record.id)) throw damaged(`it holds session '${record.id}' twice`);
    this.open = { session: { record, pages: [], erasedCount: 0 }, check: new SessionCheck(record) };
    this.sessions.set(record.id, this.open.session);
  }

  private async takePage({ name, bytes }: Entry): Promise<void> {
    if (!this.open) throw damaged(`${name} belongs to no session`);
    const page = readPage(bytes, name, this.version);
    for (const iteration of page) {
      this.open.check.add(iteration);
      if (iteration.erased) this.open.session.erasedCount++;
      for (const { hash } of iteration.sidecars) this.awaitedSidecars.add(hash);
    }
    for (const image of page.flatMap(imagesHeldBy)) {
      const outline = outlineOf(image);
      if ((this.awaited.get(image.hash) ?? outline) !== outline) {
        throw damaged(`it describes image ${image.hash} in two ways`);
      }
      this.awaited.set(image.hash, outline);
    }
    this.open.session.pages.push(await this.keep(jsonLines(page)));
  }

  private async takeSidecar(hash: string, { name, bytes }: Entry): Promise<void> {
    if (createHash('sha256').update(bytes).digest('hex') !== hash)
      throw damaged(`${name} is damaged`);
    if (!this.awaitedSidecars.delete(hash)) throw damaged(`${name} belongs to no iteration`);
    this.sidecars.set(hash, await this.keep(bytes));
  }

  private async takeImage(hash: string, { name, bytes }: Entry): Promise<void> {
    const image = await inspectImage(bytes).catch(() => undefined);
    if (image?.facts.hash !== hash) throw damaged(`${name} is damaged`);
    if (this.awaited.get(hash) !== outlineOf(image.facts)) {
      throw damaged(`${name} is not an image that its iterations describe`);
    }
    this.awaited.delete(hash);
    this.images.set(hash, await this.keep(bytes));
  }

  private takeEnd({ name, bytes }: Entry): void {
    this.open?.check.end();
    const { checksum, missingImages } = readEnd(bytes, name, this.awaited.size);
    if (checksum !== this.checksum.value) throw damaged('its text does not match its checksum');
    for (const hash of missingImages) this.awaited.delete(hash);
    const [lacking] = this.awaited.keys();
    if (lacking) throw damaged(`it lacks image ${lacking}`);
    const [lackingSidecar] = this.awaitedSidecars;
    if (lackingSidecar) throw damaged(`it lacks sidecar ${lackingSidecar}`);
    this.missingImages = missingImages;
  }
}
