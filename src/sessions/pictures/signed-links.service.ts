import { AsyncLocalStorage } from 'node:async_hooks';
import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { StoreGuard } from '../../images/store/store-guard.service.js';
import { type Caller, ENVIRONMENT_KEY_ID } from '../../platform/auth/caller.js';
import { Keyring } from '../../platform/auth/keys/keyring.service.js';
import { Settings } from '../../platform/config/settings.js';
import { isRefusal, PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { TaggedPicture } from '../../platform/http/send-picture.js';
import { currentNamespace, inNamespace } from '../../platform/namespaces/namespace.js';
import type { ImageQuery } from '../dto/iteration.dto.js';
import { IterationPicturesService } from './iteration-pictures.service.js';

/** In place of a key's id: the data folder's own user, and a caller of a port that needs no key. */
const LOCAL = 'local';
const KEYLESS = 'keyless';
const HASH_LENGTH = 16;

/** Where a picture is. */
export interface PicturePlace {
  sessionId: string;
  index: number;
  input?: number;
}

interface Grant {
  /** In milliseconds since 1970. */
  expiry: string;
  signer: string;
  namespace: string;
}

/** Links that open one picture with no key. Nothing is stored, so any replica can check one. */
@Injectable()
export class SignedLinks {
  private readonly grants = new AsyncLocalStorage<Grant>();

  constructor(
    private readonly pictures: IterationPicturesService,
    private readonly guard: StoreGuard,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {}

  /** The links that `work` makes are signed in this caller's name. */
  signing<Result>({ keyId, isLocal }: Caller, seconds: number, work: () => Result): Result {
    const expiry = String(Date.now() + seconds * 1000);
    const signer = keyId ?? (isLocal ? LOCAL : KEYLESS);
    return this.grants.run({ expiry, signer, namespace: currentNamespace() }, work);
  }

  /** Undefined outside `signing`. */
  signatureOf(place: PicturePlace, imageHash: string): string | undefined {
    const grant = this.grants.getStore();
    return grant && this.sign(grant, place, imageHash.slice(0, HASH_LENGTH));
  }

  async open(signature: string, place: PicturePlace, query?: ImageQuery): Promise<TaggedPicture> {
    const [namespace = '', signer = '', expiry = '', hash = ''] = signature.split('~');
    if (!isSame(signature, this.sign({ expiry, signer, namespace }, place, hash))) {
      throw refusal('was changed, or its key was replaced');
    }
    if (Number(expiry) <= Date.now()) throw refusal('has expired');
    if (await this.isRevoked(signer)) throw refusal('was signed with access that is now revoked');

    const picture = await inNamespace(namespace, () =>
      this.pictures.get(place.sessionId, place.index, query),
    ).catch((error: unknown) => {
      // The usual refusals tell more about the library than a stranger may know.
      if (!isRefusal(error)) throw error;
    });
    if (picture?.tag.startsWith(hash)) return picture;
    throw new PentimentoError('NOT_FOUND', 'The picture of this link is no longer there.');
  }

  private async isRevoked(signer: string): Promise<boolean> {
    if (signer === LOCAL || signer === ENVIRONMENT_KEY_ID) return false;
    if (signer === KEYLESS) return this.keyring.requiresKey();
    return (await this.keyring.find(signer))?.revokedAt !== null;
  }

  /** The secret is the library's id, which is random, known to every replica, and in no reply. */
  private sign({ expiry, signer, namespace }: Grant, place: PicturePlace, hash: string): string {
    const { libraryId } = this.guard;
    if (!libraryId) throw new PentimentoError('UNAVAILABLE', 'The image store is not ready.');
    const claims = [namespace, signer, expiry, hash];
    const ownKey = signer === ENVIRONMENT_KEY_ID ? this.settings.apiKey : undefined;
    const signed = JSON.stringify([claims, place.sessionId, place.index, place.input, ownKey]);
    return [...claims, createHmac('sha256', libraryId).update(signed).digest('hex')].join('~');
  }
}

const refusal = (fault: string): PentimentoError =>
  new PentimentoError('FORBIDDEN', `This link ${fault}; ask for a new one.`);

function isSame(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
