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
import { defineTool } from '../tool.js';

class SaveIterationInput extends IterationChoice {
  @TextField({ optional: true, minLength: 1, maxLength: 4096, description: 'A file or folder.' })
  saveTo?: string;

  @ChoiceField(RECIPE_FORMATS, { optional: true, description: 'A recipe, not the picture.' })
  format?: RecipeFormat;
}

/** The service only says where the file is served. `pentimento mcp` writes it, on the user's machine. */
export const saveIterationTool = defineTool({
  name: 'save-iteration',
  title: 'Save to a file',
  description:
    "Write an iteration's original picture to disk, never over a file. Over HTTP it gives a link instead.",
  effect: 'exports',
  input: SaveIterationInput,
  services: {
    resolution: ResolutionService,
    pictures: IterationPicturesService,
    recipes: RecipesService,
    links: SignedLinks,
    address: PublicAddress,
  },
  async call(input, { resolution, pictures, recipes, links, address }) {
    const { sessionId, format } = input;
    const index = await resolution.indexToWrite(input);
    // These throw if the iteration has no such file.
    if (format) await recipes.get(sessionId, index, format);
    const picture = format ? undefined : await pictures.get(sessionId, index);
    const file = { sessionId, index, format };
    const signature = picture && links.signatureOf(file, picture.tag);
    return {
      data: { ...file, url: address.link(withQuery(routeOf(file), { signature })) },
      more: 'Over HTTP nothing is written; download the file from url.',
    };
  },
});
