import { type ArgumentMetadata, Injectable, type PipeTransform } from '@nestjs/common';
import { isDto, parseInput } from './parse-input.js';

@Injectable()
export class InputPipe implements PipeTransform {
  transform(value: unknown, { metatype }: ArgumentMetadata): unknown {
    return isDto(metatype) ? parseInput(metatype, value) : value;
  }
}
