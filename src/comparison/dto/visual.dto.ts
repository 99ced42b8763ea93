import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';

const SHARE = { minimum: 0, maximum: 1 };

class BoxDto {
  @ApiProperty({ type: 'integer', example: 96, description: 'Pixels from the left.' })
  x!: number;

  @ApiProperty({ type: 'integer', example: 40, description: 'Pixels from the top.' })
  y!: number;

  @ApiProperty({ type: 'integer', example: 320 })
  width!: number;

  @ApiProperty({ type: 'integer', example: 180 })
  height!: number;
}

export class RegionDto extends BoxDto {
  @ApiProperty({ ...SHARE, example: 0.82, description: 'The share of this box that changed.' })
  changedRatio!: number;
}

export class VisualDto {
  @ApiProperty({ example: false, description: 'The same size, and every visible pixel the same.' })
  identical!: boolean;

  @ApiProperty({ ...SHARE, example: 0.12, description: 'The share of pixels that changed.' })
  changedRatio!: number;

  @ApiProperty({
    minimum: -1,
    maximum: 1,
    example: 0.91,
    description: 'Structural similarity of brightness; 1 for equal pictures.',
  })
  ssim!: number;

  @ApiProperty({ type: [RegionDto], description: 'Up to ten changed areas, largest first.' })
  regions!: RegionDto[];

  @ApiProperty({ type: 'integer', example: 768, description: 'At which they were compared.' })
  width!: number;

  @ApiProperty({ type: 'integer', example: 512, description: 'At which they were compared.' })
  height!: number;

  @ApiProperty({ example: false, description: 'Whether a picture had to be brought to that size.' })
  resized!: boolean;

  @ApiPropertyOptional({
    type: [BoxDto],
    description:
      'When one picture holds the other, as an outpaint its source: where the first and the second lie within `width` and `height`.',
  })
  boxes?: BoxDto[];

  @ApiPropertyOptional({ description: 'Says how they were resized or lined up, if they were.' })
  note?: string;

  @ApiProperty()
  heatmapUrl!: string;

  @ApiProperty()
  sideBySideUrl!: string;
}
