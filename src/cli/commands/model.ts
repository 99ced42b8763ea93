import { Argument } from 'commander';
import type { ModelDto } from '../../resolution/meaning/model.dto.js';
import { command } from '../command.js';
import { printable } from '../terminal.js';

export const modelCommand = command('model', 'show the state of the model that matches by meaning')
  .addArgument(new Argument('[action]', 'fetch it now, and wait').choices(['install']))
  .replies(async (service, install?: string) => {
    const data = await (install
      ? service.call<ModelDto>('POST', '/model/installation')
      : service.get<ModelDto>('/model'));
    if (install && data.problem) process.exitCode = 1;
    const line = data.problem
      ? `Nothing is matched by meaning, as ${data.problem}.`
      : `The model ${data.name ?? ''} is ready.`;
    return { data, lines: [printable(line)] };
  });
