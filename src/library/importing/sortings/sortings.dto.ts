import { ApiProperty } from '@nestjs/swagger';
import { ChoiceField, TextField } from '../../../platform/input/fields.js';
import { ListField, textsMatching } from '../../../platform/input/list-field.js';
import { LIMITS } from '../../../platform/limits.js';
import { SESSION_ID } from '../../../sessions/session-id.js';
import { HASHES } from '../lookup/image-lookup.dto.js';
import type { Destination } from '../plan/plan-import.js';
import { type Split, SPLITS } from '../plan/splits.js';

const FOLDER = {
  minLength: 1,
  maxLength: 4096,
  description: 'Its absolute path or, from a browser, its name.',
  example: 'output',
};

/** How a folder's pictures are shared out among sessions. With neither field, its name is the session's. */
export class SortingDto {
  @ChoiceField(SPLITS, { optional: true, description: 'Makes a session for each.' })
  split?: Split;

  @TextField({
    optional: true,
    shape: SESSION_ID,
    description: 'The one session or, with `split`, the start of each id.',
    example: 'demo',
  })
  session?: string;
}

export class SortingBody extends SortingDto {
  @TextField(FOLDER)
  folder!: string;

  @ListField(textsMatching(SESSION_ID.pattern, 'session ids'), {
    maxItems: 10_000,
    description: 'The sessions that have its pictures.',
    example: ['demo'],
  })
  sessionIds!: string[];
}

export class SortingLookupBody {
  @TextField(FOLDER)
  folder!: string;

  @ListField(HASHES, {
    maxItems: 100,
    description: 'Of a few of its files, which tell it from other folders of its name.',
    example: [],
  })
  imageHashes!: string[];
}

export class SortingLookupDto {
  @ApiProperty({ type: SortingDto, nullable: true, description: 'Null for a folder that is new.' })
  sorting!: SortingDto | null;
}

export class SplitQuery extends SortingDto {
  /** The name of the folder that the files' paths start from. */
  @TextField({ minLength: 1, maxLength: LIMITS.nameCharacters })
  folder!: string;
}

export interface PlannedSession extends Destination {
  /** Its pictures in the order of their import, by their places among the uploaded ones. */
  positions: number[];
}
