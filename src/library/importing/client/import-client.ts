import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../../../images/sha256.js';
import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { type FormPart, postForm } from '../../../platform/client/post-form.js';
import { chunks } from '../../../platform/collections/chunks.js';
import { codeOf } from '../../../platform/errors/failure.js';
import { API, sessionPath, withQuery } from '../../../platform/http/api-path.js';
import { NO_COMMON_FOLDER, pathBelow } from '../../files/base-folder.js';
import type { DiskFile } from '../../files/disk-file.js';
import { uploadedName } from '../../files/file-names.js';
import { type ImportFile, readWithinLimit } from '../../files/source-file.js';
import { leftOut } from '../import-report.js';
import type { ImportedFileDto, ImportQuery, ImportReportDto } from '../import.dto.js';
import type { ImageLookupDto, KnownImageDto } from '../lookup/image-lookup.dto.js';
import { MAX_LOOKUP_HASHES, type SoughtImage } from '../lookup/picture-key.js';
import type { SortingDto, SortingLookupDto } from '../sortings/sortings.dto.js';

const RATE_LIMIT_PAUSE_MS = 2000;
const MAX_RETRIES = 45;
const SAMPLED_FILES = 8;

type BatchReport = Pick<ImportReportDto, 'files' | 'sessionCreated'>;
type Files = readonly ImportFile<DiskFile>[];

/** The calls that an import makes to the service. */
export class ImportClient {
  /** With `overlooksErased`, look-ups leave out the pictures that were erased. */
  constructor(
    private readonly connection: Connection,
    private readonly overlooksErased = false,
  ) {}

  /** The images that the library has or had, by their hashes. */
  async lookUp(images: readonly SoughtImage[]): Promise<Map<string, KnownImageDto>> {
    const known = new Map<string, KnownImageDto>();
    for (const some of chunks(images, MAX_LOOKUP_HASHES)) {
      const { items } = await this.call<ImageLookupDto>('POST', `${API}/image-lookups`, {
        imageHashes: some.map(({ imageHash }) => imageHash),
        files: some.flatMap(({ imageHash, key }) => (key ? { imageHash, ...key } : [])),
      });
      for (const item of items) {
        const holders = item.holders.filter(({ erased }) => !(erased && this.overlooksErased));
        if (holders.length > 0) known.set(item.imageHash, { ...item, holders });
      }
    }
    return known;
  }

  async findSorting(folder: string, files: Files): Promise<SortingDto | null> {
    const spacing = Math.ceil(files.length / SAMPLED_FILES);
    const sample = files.filter((_, at) => at % spacing === 0);
    const hashes = sample.map(({ image }) => readWithinLimit(image).then(sha256, () => []));
    const body = { folder, imageHashes: (await Promise.all(hashes)).flat() };
    return (await this.call<SortingLookupDto>('POST', `${API}/sorting-lookups`, body)).sorting;
  }

  /** JSON cannot hold a path that is not UTF-8, so such a file is uploaded even to a local service. */
  goesByPath(files: Files): boolean {
    return this.connection.isLocal && files.every(({ image }) => typeof image.path === 'string');
  }

  /** Imports planned files in one request, and reports them by their local paths. */
  send(
    sessionId: string,
    files: Files,
    { base, dryRun, link, erased }: ImportQuery & { base: string },
  ): Promise<BatchReport> {
    const route = withQuery(`${sessionPath(sessionId)}/imports`, { dryRun, link, erased });
    if (!this.goesByPath(files)) return this.upload(route, files, base);
    const paths = files.map(({ image }) => image.name);
    const folder = base === NO_COMMON_FOLDER ? undefined : base;
    return this.call('POST', route, { paths, sorted: true, base: folder });
  }

  /** Files go by their paths below `base`, which tells the service nothing of the folders above. */
  private async upload(route: string, files: Files, base: string): Promise<BatchReport> {
    // By name, since `a.png` and `a.jpg` share the sidecar `a.txt`.
    const parts = new Map<string, FormPart[]>();
    const unread: ImportedFileDto[] = [];
    for (const { image, sidecars } of files) {
      try {
        const own = await Promise.all([image, ...sidecars].map((file) => partsOf(file, base)));
        for (const entry of own) parts.set(...entry);
      } catch (error) {
        unread.push(leftOut(image.name, error));
      }
    }
    if (parts.size === 0) return { files: unread, sessionCreated: false };

    const form = [{ field: 'sorted', content: 'true' }, ...[...parts.values()].flat()];
    const report = await patiently(() => postForm<ImportReportDto>(this.connection, route, form));
    const paths = new Map(
      files.map(({ image }) => [uploadedName(pathBelow(base, image.name)), image.name]),
    );
    const sent = report.files.map((file) => ({ ...file, name: paths.get(file.name) ?? file.name }));
    return { files: [...sent, ...unread], sessionCreated: report.sessionCreated };
  }

  call<Data>(method: string, path: string, body?: object): Promise<Data> {
    return patiently(() => callApi<Data>(this.connection, method, path, body));
  }
}

async function partsOf(file: DiskFile, base: string): Promise<[string, FormPart[]]> {
  const fileName = pathBelow(base, file.name);
  const time = { field: 'lastModified', content: String(Math.max(0, file.modifiedAt.getTime())) };
  return [fileName, [time, { field: 'files', content: await readWithinLimit(file), fileName }]];
}

/** A large import can use up a key's requests for the minute. It then waits for the next. */
async function patiently<Result>(request: () => Promise<Result>): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await request();
    } catch (error) {
      if (codeOf(error) !== 'RATE_LIMITED' || retries === MAX_RETRIES) throw error;
      await sleep(RATE_LIMIT_PAUSE_MS);
    }
  }
}
