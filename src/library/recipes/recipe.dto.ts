import { ApiProperty } from '@nestjs/swagger';
import { RECIPE_FORMATS, type RecipeFormat } from '../../generators/recipes/recipe-formats.js';
import { ChoiceField } from '../../platform/input/fields.js';
import { RollbackDto } from '../../sessions/dto/iteration.dto.js';

export class RecipeQuery {
  @ChoiceField(RECIPE_FORMATS, {
    optional: true,
    example: 'json',
    description: 'By default, the first of these that the iteration has.',
  })
  format?: RecipeFormat;
}

export class RecipeLinkDto {
  @ApiProperty({ enum: RECIPE_FORMATS })
  format!: RecipeFormat;

  @ApiProperty()
  url!: string;
}

export class RollbackWithRecipesDto extends RollbackDto {
  @ApiProperty({ type: [RecipeLinkDto], description: 'Files that take it back to a generator.' })
  recipes!: RecipeLinkDto[];
}
