import { Injectable } from '@nestjs/common';
import { KeysService } from '../../platform/auth/keys/keys.service.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Page, PageQuery } from '../../platform/http/pagination.js';
import { DEFAULT_NAMESPACE, inNamespace, NAMESPACE } from '../../platform/namespaces/namespace.js';
import { SessionPurger } from '../../sessions/session-purger.service.js';
import { FolderWatcher } from '../folders/folder-watcher.service.js';
import type { NamespaceDto } from './namespace.dto.js';
import { NamespacesRepository } from './namespaces.repository.js';

/** A namespace is never made: it is there while something belongs to it. */
@Injectable()
export class NamespacesService {
  constructor(
    private readonly namespaces: NamespacesRepository,
    private readonly keys: KeysService,
    private readonly watcher: FolderWatcher,
    private readonly purger: SessionPurger,
  ) {}

  async list({ cursor = '', limit }: PageQuery): Promise<Page<NamespaceDto>> {
    if (cursor && !NAMESPACE.pattern.test(cursor)) {
      throw invalid('cursor is not one that this list gave out.');
    }
    const names = await this.namespaces.namesAfter(cursor, limit + 1);
    const items = [];
    for (const name of names.slice(0, limit)) items.push(await this.measure(name));
    return { items, nextCursor: names.length > limit ? (items.at(-1)?.name ?? null) : null };
  }

  /** What could still write to it is stopped first. A removal that is cut short can be repeated. */
  async remove(name: string): Promise<NamespaceDto> {
    if (name === DEFAULT_NAMESPACE) {
      throw invalid(`The namespace '${name}' cannot be removed; delete its sessions instead.`);
    }
    const removed = await this.measure(name);
    const hadKeys = await this.keys.revokeAllOf(name);
    const hadFolders = await inNamespace(name, () => this.namespaces.deleteFolders());
    if (hadFolders) await this.watcher.refresh();
    const hadWork = await inNamespace(name, () => this.namespaces.discardWork());
    if (!hadKeys && !hadFolders && !hadWork) {
      throw new PentimentoError('NOT_FOUND', `There is no namespace '${name}'.`);
    }
    await this.purger.purgeAll();
    return removed;
  }

  private async measure(name: string): Promise<NamespaceDto> {
    return { name, ...(await inNamespace(name, () => this.namespaces.size())) };
  }
}
