import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors } from '../../platform/http/api-reply.js';
import { IterationParams } from '../../sessions/dto/iteration.dto.js';
import { ITERATION_ERRORS } from '../../sessions/session-errors.js';
import { RecipeQuery } from './recipe.dto.js';
import { RecipesService } from './recipes.service.js';

@ApiTags('Iterations')
@Controller(SESSION_ROUTE)
export class RecipesController {
  constructor(private readonly recipes: RecipesService) {}

  @Get('iterations/:index/recipe')
  @ApiOperation({
    summary: "Fetch an iteration's recipe, to take it back to a generator",
    description:
      "The ComfyUI formats are what the iteration's file holds, if it does. Every iteration has `a1111`, the text that AUTOMATIC1111 pastes, and `json`, a body to record again.",
  })
  @ApiOkResponse({
    description: 'The file itself, in no envelope.',
    content: {
      'application/json': { schema: { type: 'object' } },
      'text/plain': { schema: { type: 'string' } },
    },
  })
  @ApiErrors(...ITERATION_ERRORS, 'NOT_FOUND')
  async getRecipe(
    @Param() { sessionId, index }: IterationParams,
    @Query() { format }: RecipeQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { fileName, mimeType, text } = await this.recipes.get(sessionId, index, format);
    await reply
      .type(`${mimeType}; charset=utf-8`)
      .header('content-disposition', `attachment; filename="${fileName}"`)
      .send(Buffer.from(text));
  }
}
