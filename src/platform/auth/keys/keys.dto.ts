import { BooleanField, TextField } from '../../input/fields.js';
import { LIMITS } from '../../limits.js';

export class CreateKeyBody {
  @TextField({ optional: true, maxLength: LIMITS.nameCharacters })
  name = '';

  @BooleanField({ optional: true })
  readOnly = false;
}

export class KeyParams {
  @TextField({
    shape: { pattern: /^[\da-f]{12}$/, words: "a key's id, as 'pentimento keys list' shows it" },
  })
  id!: string;
}

export interface KeyDto {
  id: string;
  name: string;
  readOnly: boolean;
  createdAt: string;
  revokedAt: string | null;
}

export interface CreatedKeyDto extends KeyDto {
  /** Returned only here. Only its hash is stored. */
  key: string;
}
