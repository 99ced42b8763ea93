import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { BooleanField, ChoiceField, IntegerField, TextField } from '../../platform/input/fields.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { IMAGE_MODES, type ImageMode } from '../image-mode.js';
import { Base64 } from '../send-comparison.js';
import { DifferencesDto } from './differences.dto.js';

const PICTURE_MODES = ['heatmap', 'side-by-side'] as const;

export type PictureMode = (typeof PICTURE_MODES)[number];

export class PairQuery {
  @IntegerField({ description: '0-based index of first iteration', example: 0 })
  iterationIndex1!: number;

  @IntegerField({ description: '0-based index of second iteration', example: 2 })
  iterationIndex2!: number;

  @TextField({
    optional: true,
    shape: SESSION_ID,
    description: 'The session of the second iteration, if it is another.',
  })
  sessionId2?: string;
}

export class CompareQuery extends PairQuery {
  @ChoiceField(IMAGE_MODES, {
    optional: true,
    example: 'preview',
    description:
      '`image` holds the original (`full`), a thumbnail (`preview`) or nothing (`none`, `attached`); MCP shows the pictures unless `none`. The default is `full`, unless the connection sets another.',
  })
  images?: ImageMode;

  @BooleanField({ optional: true, description: 'Also compares the pixels of the two pictures.' })
  visual?: boolean;
}

export class PictureQuery extends PairQuery {
  @ChoiceField(PICTURE_MODES, {
    optional: true,
    default: 'heatmap',
    description: '`heatmap` colours the changed pixels; `side-by-side` puts the first on the left.',
  })
  mode: PictureMode = 'heatmap';
}

export class ComparedIterationDto extends IterationDto {
  @ApiProperty({ description: 'Whether `image` is a thumbnail rather than the original.' })
  imageIsPreview!: boolean;

  @ApiProperty({
    type: String,
    format: 'byte',
    description:
      'Base64, of the type in `mimeType`. Empty with `images=none` or `attached`, or with no image.',
  })
  image!: Base64;
}

export class ComparisonDto {
  @ApiProperty()
  iteration1!: ComparedIterationDto;

  @ApiProperty()
  iteration2!: ComparedIterationDto;

  @ApiPropertyOptional({ description: 'The session of `iteration2`, if it is another.' })
  sessionId2?: string;

  @ApiProperty({ description: 'From `iteration1` to `iteration2`.' })
  differences!: DifferencesDto;

  @ApiPropertyOptional({
    description: 'The page that shows this comparison, whenever a server is listening.',
    example: 'http://127.0.0.1:3000/sessions/demo/compare/0/2',
  })
  viewUrl?: string;
}
