import { ApiProperty } from '@nestjs/swagger';
import { textFault } from '../../../platform/input/fields.js';
import { type ItemKind, ListField, textsMatching } from '../../../platform/input/list-field.js';
import { LIMITS } from '../../../platform/limits.js';
import { isJsonObject } from '../../../platform/text/json.js';
import { MAX_LOOKUP_HASHES, type PictureKey, SHA_256 } from './picture-key.js';

export const MAX_HOLDERS = 16;

export const HASHES = textsMatching(SHA_256, 'SHA-256 hashes in lower-case hex');

const FILE_FIELDS = ['imageHash', 'contentHash', 'fileName', 'promptHash'];

const FILES: ItemKind = {
  schema: { type: 'object' },
  fits: (file) =>
    isJsonObject(file) &&
    FILE_FIELDS.every((name) => typeof file[name] === 'string' && !textFault(file[name])) &&
    HASHES.fits(file.imageHash),
  words: `of {${FILE_FIELDS.join(', ')}}`,
};

const SHORT_TEXTS: ItemKind = {
  schema: { type: 'string' },
  fits: (text) => typeof text === 'string' && text.length <= LIMITS.nameCharacters,
  words: `texts of up to ${LIMITS.nameCharacters} characters`,
};

export class TextsBody {
  @ListField(SHORT_TEXTS, { maxItems: LIMITS.embeddedTexts })
  texts!: string[];
}

export class ImageLookupBody {
  @ListField(HASHES, {
    maxItems: MAX_LOOKUP_HASHES,
    description: 'SHA-256 of each file, in lower-case hex.',
    example: ['0'.repeat(64)],
  })
  imageHashes!: string[];

  @ListField(FILES, {
    optional: true,
    maxItems: MAX_LOOKUP_HASHES,
    description: "Sent by `pentimento import`, to find a picture whose file's tags were rewritten.",
    example: [],
  })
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
