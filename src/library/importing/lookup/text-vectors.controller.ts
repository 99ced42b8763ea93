import { Body, Controller, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { ReadAccess } from '../../../platform/auth/read-access.decorator.js';
import { API } from '../../../platform/http/api-path.js';
import { type ItemKind, ListField } from '../../../platform/input/list-field.js';
import { LIMITS } from '../../../platform/limits.js';
import { Embedder } from '../../../resolution/meaning/embedder.service.js';

const SHORT_TEXTS: ItemKind = {
  schema: { type: 'string' },
  fits: (text) => typeof text === 'string' && text.length <= LIMITS.nameCharacters,
  words: `texts of up to ${LIMITS.nameCharacters} characters`,
};

class TextsBody {
  @ListField(SHORT_TEXTS, { maxItems: LIMITS.embeddedTexts })
  texts!: string[];
}

/** Lends the model to a command that sorts a folder. The list is empty if there is no model. */
@ApiExcludeController()
@Controller(`${API}/text-vectors`)
export class TextVectorsController {
  constructor(private readonly embedder: Embedder) {}

  @Post()
  @ReadAccess()
  async embedTexts(@Body() { texts }: TextsBody): Promise<number[][]> {
    return (await this.embedder.embed(texts))?.map((vector) => [...vector]) ?? [];
  }
}
