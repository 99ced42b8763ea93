import { type DynamicModule, Module } from '@nestjs/common';
import { PublicAddress } from './public-address.js';
import { Settings } from './settings.js';

@Module({})
export class ConfigModule {
  static forRoot(settings: Settings): DynamicModule {
    return {
      module: ConfigModule,
      global: true,
      providers: [{ provide: Settings, useValue: settings }, PublicAddress],
      exports: [Settings, PublicAddress],
    };
  }
}
