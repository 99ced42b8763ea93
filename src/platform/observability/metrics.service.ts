import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { Settings } from '../config/settings.js';

@Injectable()
export class Metrics {
  readonly registry = new Registry();

  readonly requestsInFlight = new Gauge({
    name: 'pentimento_http_requests_in_flight',
    help: 'Requests that have begun and have not been answered.',
    registers: [this.registry],
  });

  readonly requestDuration = new Histogram({
    name: 'pentimento_http_request_duration_seconds',
    help: 'The time from the headers of a request to the end of its reply.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60],
    registers: [this.registry],
  });

  constructor({ serving }: Settings) {
    // These sample the event loop all the time, and a background owner has no port to scrape.
    if (serving) collectDefaultMetrics({ register: this.registry });
  }
}
