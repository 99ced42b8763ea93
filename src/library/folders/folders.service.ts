import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../../platform/auth/caller.js';
import { Settings } from '../../platform/config/settings.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { isWithin, LocalPaths } from '../recording/local-paths.service.js';
import { findOutputFolders } from './find-output-folders.js';
import { FolderWatcher } from './folder-watcher.service.js';
import type { FolderBody, FolderDto, OutputFolderDto } from './folder.dto.js';
import type { Folder } from './folder.entity.js';
import { FoldersRepository } from './folders.repository.js';

@Injectable()
export class FoldersService {
  constructor(
    private readonly settings: Settings,
    private readonly folders: FoldersRepository,
    private readonly watcher: FolderWatcher,
    private readonly paths: LocalPaths,
  ) {}

  async list(): Promise<FolderDto[]> {
    return (await this.folders.list()).map((folder) => this.present(folder));
  }

  /** A caller who could not add them is not told what is installed on this machine. */
  async offers({ canWrite }: Caller): Promise<OutputFolderDto[]> {
    return canWrite ? findOutputFolders(this.settings.homeDir) : [];
  }

  /** One that is watched already may be missing, as its drive may only be unplugged. */
  async add(body: FolderBody, caller: Caller): Promise<FolderDto> {
    const { path: given, split = null, session = null } = body;
    const allowed = await this.paths.permitted(given, caller).catch(async (refusal: unknown) => {
      if ((await this.offers(caller)).some((offer) => offer.path === given)) return given;
      throw refusal;
    });
    const path = resolve(allowed);
    const found = await stat(path).catch(() => undefined);
    if (found && !found.isDirectory()) throw invalid(`'${given}' is not a folder.`);
    const watched = (await this.folders.list()).map((folder) => folder.path);
    if (!found && !watched.includes(path)) throw invalid(`There is no folder '${given}' to watch.`);
    refuseOverlap(path, watched);
    const folder = await this.folders.put({ path, split, session, isTrusted: caller.isLocal });
    await this.watcher.refresh();
    return { ...this.present(folder), ...(!found && { state: 'missing' }) };
  }

  /** What was imported from it stays. */
  async remove(id: number): Promise<FolderDto> {
    const folder = (await this.list()).find((folder) => folder.id === id);
    if (!folder) throw new PentimentoError('NOT_FOUND', `There is no folder ${id}.`);
    await this.folders.delete(id);
    await this.watcher.refresh();
    return folder;
  }

  private present(folder: Folder): FolderDto {
    const { id, path, split, session } = folder;
    return { id, path, split, session, ...this.watcher.statusOf(folder) };
  }
}

/** A watch takes in subfolders, so two would each import the same pictures. */
function refuseOverlap(path: string, watched: string[]): void {
  const other = watched.find((each) => isWithin(each, path) !== isWithin(path, each));
  if (!other) return;
  throw new PentimentoError(
    'CONFLICT',
    `'${other}' is watched already, and one of the two holds the other; remove it first, or their pictures would be imported twice.`,
  );
}
