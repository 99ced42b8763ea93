import { ApiProperty } from '@nestjs/swagger';
import { ChoiceField, Field, Rule, TextField } from '../../../platform/input/fields.js';
import { SESSION_ID } from '../../../sessions/session-id.js';
import { SHA_256 } from '../lookup/picture-key.js';
import { type Split, SPLITS } from '../plan/splits.js';

function TextsField(
  pattern: RegExp,
  maxItems: number,
  description: string,
  example: string[],
): PropertyDecorator {
  const fits = (item: unknown): boolean => typeof item === 'string' && pattern.test(item);
  return Field(
    {
      type: 'array',
      items: { type: 'string', pattern: pattern.source },
      maxItems,
      description,
      example,
    },
    Rule('isList', (value) =>
      Array.isArray(value) && value.length <= maxItems && value.every(fits)
        ? undefined
        : `must be a list of at most ${maxItems.toLocaleString('en')} texts that match ${pattern.source}`,
    ),
  );
}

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

  @TextsField(SESSION_ID.pattern, 10_000, 'The sessions that have its pictures.', ['demo'])
  sessionIds!: string[];
}

export class SortingLookupBody {
  @TextField(FOLDER)
  folder!: string;

  @TextsField(
    SHA_256,
    100,
    'Of a few of its files, which tell it from other folders of its name.',
    [],
  )
  imageHashes!: string[];
}

export class SortingLookupDto {
  @ApiProperty({ type: SortingDto, nullable: true, description: 'Null for a folder that is new.' })
  sorting!: SortingDto | null;
}
