import { type DynamicModule, Module } from '@nestjs/common';
import { PublicAddress } from './public-address.js';
import { Settings } from './settings.js';

@Module({})
export class ConfigModule {
  static forRoot(settings: Settings): DynamicModule {
    // All MCP hosts share one background owner, which must not fetch for all what one of them allows.
    const useValue = settings.serving ? settings : { ...settings, fetchHosts: [] };
    return {
      module: ConfigModule,
      global: true,
      providers: [{ provide: Settings, useValue }, PublicAddress],
      exports: [Settings, PublicAddress],
    };
  }
}
