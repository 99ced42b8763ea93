import { Injectable } from '@nestjs/common';
import { RECIPE_FORMATS, type RecipeFormat } from '../../generators/recipes/recipe-formats.js';
import { RecipesService } from '../../library/recipes/recipes.service.js';
import { routeOf } from '../../library/recipes/save-iteration.js';
import { PublicAddress } from '../../platform/config/public-address.js';
import { withQuery } from '../../platform/http/api-path.js';
import { ChoiceField, TextField } from '../../platform/input/fields.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { IterationPicturesService } from '../../sessions/pictures/iteration-pictures.service.js';
import { SignedLinks } from '../../sessions/pictures/signed-links.service.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class SaveIterationInput extends IterationChoice {
  @TextField({ optional: true, minLength: 1, maxLength: 4096, description: 'A file or folder.' })
  saveTo?: string;

  @ChoiceField(RECIPE_FORMATS, { optional: true, description: 'A recipe, not the picture.' })
  format?: RecipeFormat;
}

/** The service only says where the file is served. `pentimento mcp` writes it, on the user's machine. */
@Injectable()
export class SaveIterationTool implements Tool<SaveIterationInput> {
  readonly spec: ToolSpec<SaveIterationInput> = {
    name: 'save-iteration',
    title: 'Save to a file',
    description:
      "Write an iteration's original picture to disk, never over a file. Over HTTP it gives a link instead.",
    effect: 'exports',
    input: SaveIterationInput,
  };

  constructor(
    private readonly resolution: ResolutionService,
    private readonly pictures: IterationPicturesService,
    private readonly recipes: RecipesService,
    private readonly links: SignedLinks,
    private readonly address: PublicAddress,
  ) {}

  async call(input: SaveIterationInput): Promise<ToolOutcome> {
    const { sessionId, format } = input;
    const index = await this.resolution.indexToWrite(input);
    // These throw if the iteration has no such file.
    if (format) await this.recipes.get(sessionId, index, format);
    const picture = format ? undefined : await this.pictures.get(sessionId, index);
    const file = { sessionId, index, format };
    const signature = picture && this.links.signatureOf(file, picture.tag);
    return {
      data: { ...file, url: this.address.link(withQuery(routeOf(file), { signature })) },
      more: 'Over HTTP nothing is written; download the file from url.',
    };
  }
}
