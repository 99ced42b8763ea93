import { Module } from '@nestjs/common';
import { JsonLog } from './json-log.js';
import { MetricsController } from './metrics.controller.js';
import { Metrics } from './metrics.service.js';
import { RequestObserver } from './request-observer.service.js';

@Module({ controllers: [MetricsController], providers: [JsonLog, Metrics, RequestObserver] })
export class ObservabilityModule {}
