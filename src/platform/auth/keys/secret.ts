import { hash, randomBytes } from 'node:crypto';

/** The id is part of the key, so whoever finds a leaked key can tell which one to revoke. */
export function newSecret(): { id: string; secret: string } {
  const id = randomBytes(6).toString('hex');
  return { id, secret: `pnt_${id}_${randomBytes(32).toString('base64url')}` };
}

export function idOf(secret: string): string | undefined {
  return /^pnt_([\da-f]{12})_/.exec(secret)?.[1];
}

/** A fast unsalted hash is enough for 256 random bits. Comparing hashes also leaks no timing. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}
