import { Body, Controller, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { ReadAccess } from '../../../platform/auth/read-access.decorator.js';
import { API } from '../../../platform/http/api-path.js';
import { Field, Rule } from '../../../platform/input/fields.js';
import { LIMITS } from '../../../platform/limits.js';
import { Embedder } from '../../../resolution/meaning/embedder.service.js';

class TextsBody {
  @Field(
    { type: 'array', items: { type: 'string' } },
    Rule('isTexts', (texts) =>
      Array.isArray(texts) &&
      texts.length <= LIMITS.embeddedTexts &&
      texts.every((text) => typeof text === 'string' && text.length <= LIMITS.nameCharacters)
        ? undefined
        : `must list at most ${LIMITS.embeddedTexts} texts of up to ${LIMITS.nameCharacters} characters`,
    ),
  )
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
