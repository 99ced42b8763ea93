import { ApiProperty } from '@nestjs/swagger';
import { PageOf } from '../../http/pagination.js';
import { BooleanField, TextField } from '../../input/fields.js';
import { LIMITS } from '../../limits.js';
import { NAMESPACE } from '../../namespaces/namespace.js';

export class CreateKeyBody {
  @TextField({ optional: true, maxLength: LIMITS.nameCharacters })
  name = '';

  @BooleanField({ optional: true })
  readOnly = false;

  @TextField({
    optional: true,
    shape: NAMESPACE,
    description:
      'Holds the key to this namespace. When left out, to the one that the header names.',
    example: 'user-17',
  })
  namespace?: string;
}

export class KeyParams {
  @TextField({
    shape: { pattern: /^[\da-f]{12}$/, words: "a key's id, as 'pentimento keys list' shows it" },
    example: '0123456789ab',
  })
  id!: string;
}

export class KeyDto {
  @ApiProperty({ example: '0123456789ab' })
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  readOnly!: boolean;

  @ApiProperty({ type: String, nullable: true, description: 'The one that it is held to.' })
  namespace!: string | null;

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;

  @ApiProperty({ type: String, format: 'date-time', nullable: true })
  revokedAt!: string | null;
}

export class CreatedKeyDto extends KeyDto {
  @ApiProperty({ description: 'Returned only here. Only its hash is stored.' })
  key!: string;
}

export class KeyPageDto extends PageOf(KeyDto) {}
