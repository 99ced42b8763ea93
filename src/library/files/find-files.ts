import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { chunks } from '../../platform/collections/chunks.js';
import { groupBy } from '../../platform/collections/group-by.js';
import { unlessMissing } from '../../platform/errors/failure.js';
import { isFolder } from './base-folder.js';
import { childPath, DiskFile, type DiskPath } from './disk-file.js';
import {
  createSidecarLookup,
  isHiddenName,
  isImageName,
  isSidecarName,
  isVideoName,
  stemOf,
  straySidecar,
} from './file-names.js';
import { emptySelection, failureOf, type FileSelection } from './source-file.js';
import { createThumbnailMatcher } from './thumbnails.js';

const STATS_AT_ONCE = 64;

export interface FindOptions {
  /** Given where a link leads; rejects if it may not be followed. */
  checkLink?: (target: string) => Promise<unknown>;
  /** Told of each folder just before it is listed. */
  onFolder?: (folder: DiskPath) => void;
  signal?: AbortSignal;
}

interface FolderEntry extends DiskPath {
  isLink: boolean;
  isFolder: boolean;
}

/**
 * The images at some absolute paths, with their sidecars. A file that is named is taken whatever
 * it is called, and a sidecar brings its image. In a folder and its subfolders, only what is called
 * like an image is taken, unless it is hidden or a generator's thumbnail.
 */
export function findFiles(
  paths: readonly string[],
  options: FindOptions = {},
): Promise<FileSelection<DiskFile>> {
  return new FileSearch(options).run(paths);
}

class FileSearch {
  private readonly found = emptySelection<DiskFile>();
  /** Real paths, so that a link that leads back up ends the walk. */
  private readonly walked = new Set<string>();
  /** Walked last, so that a folder is met under its own name before any other. */
  private readonly linkedFolders: FolderEntry[] = [];

  constructor(private readonly options: FindOptions) {}

  async run(paths: readonly string[]): Promise<FileSelection<DiskFile>> {
    const named: FolderEntry[] = [];
    for (const name of new Set(paths)) {
      const entry = { name, path: name, isLink: false, isFolder: false };
      await this.attempt(entry, async () => {
        if ((await stat(name)).isDirectory()) await this.walk(entry);
        else named.push(entry);
      });
    }
    for (const folder of this.linkedFolders) await this.attempt(folder, () => this.walk(folder));

    this.dropThumbnails();

    const taken = new Set(this.found.files.map(({ image }) => image.name));
    for (const [folder, inFolder] of groupBy(named, ({ name }) => dirname(name))) {
      await this.takeNamed(inFolder, await namesakesIn(folder, inFolder).catch(() => []), taken);
    }
    return this.found;
  }

  /** Takes some named files of one folder, and for a named sidecar the image that it lies beside. */
  private async takeNamed(
    named: FolderEntry[],
    neighbours: FolderEntry[],
    taken: Set<string>,
  ): Promise<void> {
    const sidecarsOf = createSidecarLookup(neighbours);
    const namesBeside = (image: FolderEntry): string[] =>
      sidecarsOf(image.name).map(({ name }) => name);
    const names = new Set(named.map(({ name }) => name));
    const brought = neighbours
      .filter(({ name }) => isImageName(name) && !names.has(name))
      .filter((image) => namesBeside(image).some((name) => names.has(name)));
    const images = [...named.filter(({ name }) => !isSidecarName(name)), ...brought];
    const untaken = images.filter(({ name }) => !taken.has(name));
    await this.take(untaken, neighbours);

    const used = new Set(images.flatMap(namesBeside));
    for (const name of names) {
      if (isSidecarName(name) && !used.has(name)) this.found.failures.push(straySidecar(name));
    }
  }

  private dropThumbnails(): void {
    const { files } = this.found;
    const isThumbnail = createThumbnailMatcher(files.map(({ image }) => image.name));
    this.found.files = files.filter(({ image }) => !isThumbnail(image.name));
    this.found.thumbnails = files.length - this.found.files.length;
  }

  private async walk(folder: FolderEntry): Promise<void> {
    await this.checkLink(folder);
    const real = await realpath(folder.path, 'latin1');
    if (this.walked.has(real)) return;
    this.walked.add(real);
    this.options.onFolder?.(folder);

    const files: FolderEntry[] = [];
    for (const entry of await list(folder)) {
      if (isHiddenName(basename(entry.name))) continue;
      if (entry.isFolder) await this.attempt(entry, () => this.walk(entry));
      else if (entry.isLink && (await isFolder(entry.path))) this.linkedFolders.push(entry);
      else files.push(entry);
    }
    const images = files.filter(({ name }) => isImageName(name));
    const sidecarCount = await this.take(images, files);
    const videos = files.filter(({ name }) => isVideoName(name));
    for (const { name } of videos) this.found.videos.push(name);
    this.found.others += files.length - images.length - sidecarCount - videos.length;
  }

  /** Returns how many of the neighbours are sidecars of these images. */
  private async take(images: FolderEntry[], neighbours: FolderEntry[]): Promise<number> {
    const sidecarsOf = createSidecarLookup(neighbours);
    const used = new Set<FolderEntry>();
    const takeOne = async (entry: FolderEntry): Promise<void> => {
      const beside = sidecarsOf(entry.name);
      for (const sidecar of beside) used.add(sidecar);
      const image = await this.open(entry);
      const sidecars = await Promise.all(beside.map((sidecar) => this.open(sidecar)));
      this.found.files.push({ image, sidecars });
    };
    for (const some of chunks(images, STATS_AT_ONCE)) {
      await Promise.all(some.map((entry) => this.attempt(entry, () => takeOne(entry))));
    }
    return used.size;
  }

  private async open(entry: FolderEntry): Promise<DiskFile> {
    await this.checkLink(entry);
    const stats = await stat(entry.path);
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) throw new Error(`${basename(entry.name)} is not an ordinary file.`);
    return new DiskFile(entry, stats);
  }

  private async checkLink({ path, isLink }: FolderEntry): Promise<void> {
    if (isLink) await this.options.checkLink?.(await realpath(path));
  }

  private async attempt({ name }: DiskPath, work: () => Promise<void>): Promise<void> {
    try {
      this.options.signal?.throwIfAborted();
      await work();
    } catch (error) {
      if (this.options.signal?.aborted) throw error;
      this.found.failures.push(failureOf(name, error));
    }
  }
}

async function list(folder: DiskPath): Promise<FolderEntry[]> {
  const entries = await readdir(folder.path, { encoding: 'buffer', withFileTypes: true });
  return entries.map((entry) => ({
    ...childPath(folder, entry.name),
    isLink: entry.isSymbolicLink(),
    isFolder: entry.isDirectory(),
  }));
}

/** The files that share a name with one of these files. Only they are opened, as a folder may be huge. */
async function namesakesIn(folder: string, images: FolderEntry[]): Promise<FolderEntry[]> {
  const stems = new Set(images.map(({ name }) => stemOf(basename(name))));
  const names = await readdir(folder);
  if (!names.some(isSidecarName)) return [];
  const namesakes = names.filter((name) => stems.has(stemOf(name)));
  const entries = namesakes.map(async (entry) => {
    const name = join(folder, entry);
    const stats = await lstat(name).catch(unlessMissing);
    if (!stats || stats.isDirectory()) return [];
    return [{ name, path: name, isLink: stats.isSymbolicLink(), isFolder: false }];
  });
  return (await Promise.all(entries)).flat();
}
