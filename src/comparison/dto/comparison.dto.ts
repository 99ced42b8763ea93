import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { Base64 } from '../base64.js';
import { DifferencesDto } from './differences.dto.js';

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
