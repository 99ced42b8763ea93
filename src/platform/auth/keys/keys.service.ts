import { Injectable } from '@nestjs/common';
import { invalid, PentimentoError } from '../../errors/pentimento.error.js';
import type { Page } from '../../http/pagination.js';
import { currentNamespace, DEFAULT_NAMESPACE } from '../../namespaces/namespace.js';
import type { ApiKey } from './api-key.entity.js';
import { Keyring } from './keyring.service.js';
import type { CreatedKeyDto, CreateKeyBody, KeyDto } from './keys.dto.js';
import { KeysRepository } from './keys.repository.js';
import { hashSecret, newSecret } from './secret.js';

@Injectable()
export class KeysService {
  constructor(
    private readonly keys: KeysRepository,
    private readonly keyring: Keyring,
  ) {}

  async create({ name, readOnly, namespace }: CreateKeyBody): Promise<CreatedKeyDto> {
    const { id, secret } = newSecret();
    // A call that is made for one user must not, by leaving a field out, give them everyone's work.
    const named = namedNamespace();
    if (named && namespace && named !== namespace) {
      throw invalid(
        `This call is made in the namespace '${named}', but asks for a key to '${namespace}'.`,
      );
    }
    const key = {
      id,
      name,
      readOnly,
      namespace: namespace ?? named ?? null,
      hash: hashSecret(secret),
      createdAt: new Date(),
      revokedAt: null,
    };
    await this.change(this.keys.insert(key));
    return { ...toKeyDto(key), key: secret };
  }

  async list(): Promise<Page<KeyDto>> {
    return { items: (await this.keys.list(namedNamespace())).map(toKeyDto), nextCursor: null };
  }

  async revoke(id: string): Promise<KeyDto> {
    const key = await this.change(this.keys.revoke(id));
    if (key) return toKeyDto(key);
    throw new PentimentoError(
      'NOT_FOUND',
      `There is no key ${id}; 'pentimento keys list' shows them.`,
    );
  }

  /** False if the namespace has no key. */
  revokeAllOf(namespace: string): Promise<boolean> {
    return this.change(this.keys.revokeAllOf(namespace));
  }

  /** Deletes the revoked keys, and returns the rest. */
  async prune(): Promise<Page<KeyDto>> {
    await this.change(this.keys.deleteRevoked());
    return this.list();
  }

  private change<Result>(write: Promise<Result>): Promise<Result> {
    return write.finally(() => {
      this.keyring.invalidate();
    });
  }
}

const namedNamespace = (): string | undefined =>
  currentNamespace() === DEFAULT_NAMESPACE ? undefined : currentNamespace();

function toKeyDto({ id, name, readOnly, namespace, createdAt, revokedAt }: ApiKey): KeyDto {
  return {
    id,
    name,
    readOnly,
    namespace,
    createdAt: createdAt.toISOString(),
    revokedAt: revokedAt?.toISOString() ?? null,
  };
}
