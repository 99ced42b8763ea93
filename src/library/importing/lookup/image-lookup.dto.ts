import { ApiProperty } from '@nestjs/swagger';
import { Field, Rule, textFault } from '../../../platform/input/fields.js';
import { isJsonObject } from '../../../platform/text/json.js';
import { MAX_LOOKUP_HASHES, type PictureKey, SHA_256 } from './picture-key.js';

export const MAX_HOLDERS = 16;

function hashesFault(value: unknown): string | undefined {
  const isHash = (hash: unknown): boolean => typeof hash === 'string' && SHA_256.test(hash);
  return Array.isArray(value) && value.length <= MAX_LOOKUP_HASHES && value.every(isHash)
    ? undefined
    : `must be a list of at most ${MAX_LOOKUP_HASHES} SHA-256 hashes in lower-case hex`;
}

const FILE_FIELDS = ['imageHash', 'contentHash', 'fileName', 'promptHash'];

function filesFault(value: unknown): string | undefined {
  const isFile = (file: unknown): boolean =>
    isJsonObject(file) &&
    FILE_FIELDS.every((name) => typeof file[name] === 'string' && !textFault(file[name])) &&
    SHA_256.test(file.imageHash as string);
  return Array.isArray(value) && value.length <= MAX_LOOKUP_HASHES && value.every(isFile)
    ? undefined
    : `must be a list of at most ${MAX_LOOKUP_HASHES} of {${FILE_FIELDS.join(', ')}}`;
}

export class ImageLookupBody {
  @Field(
    {
      type: 'array',
      items: { type: 'string', pattern: SHA_256.source },
      maxItems: MAX_LOOKUP_HASHES,
      description: 'SHA-256 of each file, in lower-case hex.',
      example: ['0'.repeat(64)],
    },
    Rule('isHashes', hashesFault),
  )
  imageHashes!: string[];

  @Field(
    {
      optional: true,
      type: 'array',
      items: { type: 'object' },
      maxItems: MAX_LOOKUP_HASHES,
      description:
        "Sent by `pentimento import`, to find a picture whose file's tags were rewritten.",
      example: [],
    },
    Rule('isFiles', filesFault),
  )
  files?: (PictureKey & { imageHash: string })[];
}

export class ImageOccurrenceDto {
  @ApiProperty({ example: 'demo' })
  sessionId!: string;

  @ApiProperty({ type: 'integer', example: 2 })
  index!: number;

  @ApiProperty({ description: 'The session had the image, until it was erased or moved.' })
  erased!: boolean;
}

export class KnownImageDto {
  @ApiProperty()
  imageHash!: string;

  @ApiProperty({
    type: [ImageOccurrenceDto],
    description: `One iteration for each of up to ${MAX_HOLDERS} sessions, the erased last.`,
  })
  holders!: ImageOccurrenceDto[];

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'Changes when the stored file is written to. Null if there is none.',
  })
  storedVersion!: string | null;
}

export class ImageLookupDto {
  @ApiProperty({ type: [KnownImageDto], description: 'Those that the library has or had.' })
  items!: KnownImageDto[];
}
