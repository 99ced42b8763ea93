import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';

export class PathStepDto {
  @ApiProperty({ type: 'integer', example: 2 })
  index!: number;

  @ApiProperty({ example: 'applied "make the sky darker"', description: 'As in the timeline.' })
  change!: string;
}

export class PathDto {
  @ApiProperty({
    type: 'integer',
    nullable: true,
    example: 0,
    description: 'The nearest iteration that both come from, which may be one of them.',
  })
  ancestorIndex!: number | null;

  @ApiProperty({ type: [PathStepDto], description: 'From the first back to the ancestor.' })
  undone!: PathStepDto[];

  @ApiProperty({ type: [PathStepDto], description: 'From the ancestor on to the second.' })
  applied!: PathStepDto[];

  @ApiPropertyOptional({ description: 'True when steps near the ancestor are left out.' })
  truncated?: boolean;
}
