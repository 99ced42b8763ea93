import { ApiProperty } from '@nestjs/swagger';
import { PageOf } from '../../platform/http/pagination.js';
import { TextField } from '../../platform/input/fields.js';
import { NAMESPACE } from '../../platform/namespaces/namespace.js';

export class NamespaceParams {
  @TextField({ shape: NAMESPACE, example: 'user-17' })
  name!: string;
}

export class NamespaceDto {
  @ApiProperty({ example: 'user-17' })
  name!: string;

  @ApiProperty({ type: 'integer', example: 2 })
  sessions!: number;

  @ApiProperty({ type: 'integer', example: 40 })
  iterations!: number;

  @ApiProperty({
    type: 'integer',
    example: 61_000_000,
    description: 'The size of its pictures, once for each iteration, and without the trash.',
  })
  bytes!: number;
}

export class NamespacePageDto extends PageOf(NamespaceDto) {}
