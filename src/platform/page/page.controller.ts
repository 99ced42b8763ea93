import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Public } from '../auth/access.decorators.js';
import { TextField } from '../input/fields.js';
import { PageFilesService } from './page-files.service.js';

/** Named one by one, so that any other path still gets the JSON 404. */
const VIEWS = [
  '/',
  'search',
  'activity',
  'trash',
  'sessions/:sessionId',
  'sessions/:sessionId/grid',
  'sessions/:sessionId/iterations/:index',
  'sessions/:sessionId/compare/:a/:b',
];

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  // Pictures are fetched, so that the key travels in a header, and then shown as blobs.
  "img-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

class AssetParams {
  @TextField({ maxLength: 255 })
  name!: string;
}

@ApiExcludeController()
@Controller()
export class PageController {
  constructor(private readonly files: PageFilesService) {}

  @Get(VIEWS)
  @Public()
  async getDocument(@Res() reply: FastifyReply): Promise<void> {
    const document = await this.files.readDocument();
    await reply
      .headers({ 'content-security-policy': CONTENT_SECURITY_POLICY, 'cache-control': 'no-cache' })
      .type('text/html; charset=utf-8')
      .send(document);
  }

  @Get('assets/:name')
  @Public()
  async getAsset(@Param() { name }: AssetParams, @Res() reply: FastifyReply): Promise<void> {
    const { bytes, mimeType } = await this.files.readAsset(name);
    // Each name holds a hash of the content.
    await reply
      .header('cache-control', 'public, max-age=31536000, immutable')
      .type(mimeType)
      .send(bytes);
  }
}
