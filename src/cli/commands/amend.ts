import { Command, InvalidArgumentError, Option } from 'commander';
import { OPERATIONS } from '../../generators/provenance.js';
import type { Dimensions } from '../../images/image.js';
import { callApi } from '../../platform/client/call-api.js';
import { asOneAction } from '../../platform/client/connection.js';
import { postForm } from '../../platform/client/post-form.js';
import { sessionPath } from '../../platform/http/api-path.js';
import type { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { JSON_OUTPUT, jsonObject, REFERENCE, SESSION } from '../arguments.js';
import { imagePart } from '../image-part.js';
import { iterationLines } from '../iteration-lines.js';
import type { Service } from '../service.js';
import { invalid, type Reply, withReply } from '../with-service.js';

export const amendCommand = new Command('amend')
  .description('correct or complete what is recorded of an iteration')
  .argument(...SESSION)
  .argument('<reference...>', REFERENCE)
  .option('-p, --prompt <text>', 'its prompt')
  .option('--parameters <json>', 'all of its settings', jsonObject)
  .option('--merge-parameters', 'lay those settings over the ones that it has')
  .option('--revised-prompt <text>', 'what a service made of the prompt')
  .option('--dimensions <size>', 'as in 1024x768', parseSize)
  .addOption(new Option('--operation <kind>', 'how it was made').choices(OPERATIONS))
  .option('--metadata <json>', 'your own JSON, which is never compared', jsonObject)
  .option('--image <file>', 'its picture, if it has none')
  .option(...JSON_OUTPUT)
  .action(withReply(amend));

function parseSize(text: string): Dimensions {
  const [, width, height] = /^(\d+)\s*[x×]\s*(\d+)$/.exec(text) ?? [];
  if (width) return { width: Number(width), height: Number(height) };
  throw new InvalidArgumentError('Give a width and a height, as in 1024x768.');
}

async function amend(
  service: Service,
  sessionId: string,
  words: string[],
  { image, ...options }: { image?: string },
): Promise<Reply> {
  const fields = Object.entries(options).filter(([name]) => name !== 'json');
  const index = await service.indexOf(sessionId, words.join(' '));
  const path = `${sessionPath(sessionId)}/iterations/${index}`;
  const connection = asOneAction(service.connection);
  let data: IterationDto | undefined;
  if (image !== undefined) {
    data = await postForm(connection, `${path}/image`, [await imagePart(image)], {}, 'PUT');
  }
  if (fields.length > 0)
    data = await callApi(connection, 'PATCH', path, Object.fromEntries(fields));
  if (!data) throw invalid('Say what to change, as with --prompt or --image.');
  return { data, lines: iterationLines(data) };
}
