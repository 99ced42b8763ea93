import { ApiProperty } from '@nestjs/swagger';
import { type Page, PageOf, PageQuery } from '../../platform/http/pagination.js';
import { TextField } from '../../platform/input/fields.js';
import { ObjectField } from '../../platform/input/object-field.js';
import { LIMITS } from '../../platform/limits.js';
import type { JsonObject } from '../../platform/text/json.js';
import type { Session } from '../entities/session.entity.js';
import { SESSION_ID } from '../session-id.js';

const NAME = { minLength: 1, maxLength: LIMITS.nameCharacters, example: 'Lighthouse poster' };

export class SessionParams {
  @TextField({ shape: SESSION_ID, description: 'Session identifier.', example: 'demo' })
  sessionId!: string;
}

export class MetadataBody {
  @ObjectField({
    optional: true,
    nullable: true,
    maxBytes: LIMITS.metadataBytes,
    description: 'Your own JSON; never compared.',
  })
  metadata?: JsonObject | null;
}

export class CreateSessionBody extends MetadataBody {
  @TextField({ optional: true, shape: SESSION_ID, description: 'Generated when left out.' })
  id?: string;

  @TextField({ ...NAME, optional: true, description: 'The id, when left out.' })
  name?: string;
}

export class RenameSessionBody extends MetadataBody {
  @TextField({ ...NAME, optional: true })
  name?: string;
}

export class SessionsQuery extends PageQuery {
  @ObjectField({
    optional: true,
    maxBytes: LIMITS.metadataBytes,
    inQuery: true,
    description: 'Only those whose metadata contains this JSON object, such as `{"plan":"pro"}`.',
  })
  metadata?: JsonObject;
}

export class SessionDto {
  @ApiProperty({ example: 'demo' })
  id!: string;

  @ApiProperty({ example: NAME.example })
  name!: string;

  @ApiProperty({ type: 'object', additionalProperties: true, nullable: true })
  metadata!: object | null;

  @ApiProperty({ type: 'integer', example: 6, description: 'Erased iterations are counted.' })
  iterationCount!: number;

  @ApiProperty({ type: 'integer', example: 0, description: 'How many of them are erased.' })
  erasedCount!: number;

  @ApiProperty({
    type: 'integer',
    nullable: true,
    example: 5,
    description: 'The parent of the next iteration; null while there is none.',
  })
  currentIndex!: number | null;

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;

  @ApiProperty({ format: 'date-time' })
  updatedAt!: string;
}

export class SessionPageDto extends PageOf(SessionDto) {}

export function toSessionDto(session: Session): SessionDto {
  const { id, name, iterationCount, erasedCount, currentIndex, createdAt, updatedAt } = session;
  return {
    id,
    name,
    metadata: session.metadata,
    iterationCount,
    erasedCount,
    currentIndex,
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  };
}

export function toSessionPageDto({ items, nextCursor }: Page<Session>): SessionPageDto {
  return { items: items.map(toSessionDto), nextCursor };
}
