import { ApiProperty } from '@nestjs/swagger';

export const MAX_FINDINGS = 1000;

const PROBLEMS = ['missing', 'corrupt', 'orphaned', 'leftover'] as const;
const COUNT = { type: 'integer', example: 0 } as const;

export class ImageHolderDto {
  @ApiProperty({ example: 'demo' })
  sessionId!: string;

  @ApiProperty({ type: 'integer', example: 2 })
  index!: number;
}

export class FindingDto {
  @ApiProperty({ enum: PROBLEMS })
  problem!: (typeof PROBLEMS)[number];

  @ApiProperty({ description: "The image's SHA-256, in hex." })
  hash!: string;

  @ApiProperty({ type: [ImageHolderDto], description: 'Up to ten iterations that hold it.' })
  holders!: ImageHolderDto[];
}

export class RemovalDto {
  @ApiProperty({ ...COUNT, description: 'Images that no iteration holds.' })
  orphaned!: number;

  @ApiProperty({ ...COUNT, description: 'Parts of files, from interrupted writes.' })
  leftover!: number;
}

class VerificationCountsDto extends RemovalDto {
  @ApiProperty({ ...COUNT, example: 6, description: 'Images that iterations hold.' })
  checked!: number;

  @ApiProperty(COUNT)
  missing!: number;

  @ApiProperty({ ...COUNT, description: 'Images whose bytes do not match their hash.' })
  corrupt!: number;
}

export class VerificationDto {
  @ApiProperty()
  counts!: VerificationCountsDto;

  @ApiProperty({ type: [FindingDto], description: `The first ${MAX_FINDINGS}.` })
  findings!: FindingDto[];
}
