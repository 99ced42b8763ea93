import { Body, Controller, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { ReadAccess } from '../../../platform/auth/read-access.decorator.js';
import { API } from '../../../platform/http/api-path.js';
import { Field, Rule } from '../../../platform/input/fields.js';
import { LIMITS } from '../../../platform/limits.js';
import { Embedder } from '../../../resolution/meaning/embedder.service.js';

class WordsBody {
  @Field(
    { type: 'array', items: { type: 'string' } },
    Rule('isWords', (words) =>
      Array.isArray(words) &&
      words.length <= LIMITS.embeddedWords &&
      words.every((word) => typeof word === 'string' && word.length <= LIMITS.nameCharacters)
        ? undefined
        : `must list at most ${LIMITS.embeddedWords} words`,
    ),
  )
  words!: string[];
}

/** Lends the model to a command that sorts a folder. The list is empty if there is no model. */
@ApiExcludeController()
@Controller(`${API}/word-vectors`)
export class WordVectorsController {
  constructor(private readonly embedder: Embedder) {}

  @Post()
  @ReadAccess()
  async embedWords(@Body() { words }: WordsBody): Promise<number[][]> {
    return (await this.embedder.embed(words))?.map((vector) => [...vector]) ?? [];
  }
}
