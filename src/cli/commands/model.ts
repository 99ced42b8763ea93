import { Argument, Command } from 'commander';
import { API } from '../../platform/http/api-path.js';
import type { ModelDto } from '../../resolution/meaning/model.dto.js';
import { JSON_OUTPUT } from '../arguments.js';
import { printable } from '../terminal.js';
import { withReply } from '../with-service.js';

export const modelCommand = new Command('model')
  .description('show the state of the model that matches by meaning')
  .addArgument(new Argument('[action]', 'fetch it now, and wait').choices(['install']))
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, install?: string) => {
      const data = await (install
        ? service.call<ModelDto>('POST', `${API}/model/installation`)
        : service.get<ModelDto>(`${API}/model`));
      if (install && data.problem) process.exitCode = 1;
      const line = data.problem
        ? `Nothing is matched by meaning, as ${data.problem}.`
        : `The model ${data.name ?? ''} is ready.`;
      return { data, lines: [printable(line)] };
    }),
  );
