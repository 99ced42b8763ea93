import { type DynamicModule, Module } from '@nestjs/common';
import { PublicAddress } from './public-address.js';
import { Settings } from './settings.js';

@Module({})
export class ConfigModule {
  static forRoot(settings: Settings): DynamicModule {
    // A background owner serves every MCP host, and one host's list must not open URLs to another.
    const useValue = settings.serving ? settings : { ...settings, fetchHosts: [] };
    return {
      module: ConfigModule,
      global: true,
      providers: [{ provide: Settings, useValue }, PublicAddress],
      exports: [Settings, PublicAddress],
    };
  }
}
