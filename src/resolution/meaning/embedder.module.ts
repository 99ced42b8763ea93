import { Module } from '@nestjs/common';
import { Embedder } from './embedder.service.js';

@Module({ providers: [Embedder], exports: [Embedder] })
export class EmbedderModule {}
