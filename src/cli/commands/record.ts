import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { INPUT_ROLES, OPERATIONS } from '../../generators/provenance.js';
import { readWithinLimit } from '../../library/files/source-file.js';
import type { RecordedIterationDto } from '../../library/recording/recording.dto.js';
import type { FormPart } from '../../platform/client/post-form.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { sessionPath } from '../../platform/http/api-path.js';
import { JSON_OUTPUT, SESSION } from '../arguments.js';
import { imagePart } from '../image-part.js';
import type { Service } from '../service.js';
import { warningLine } from '../terminal.js';
import { invalid, type Reply, withReply } from '../with-service.js';

/** Options that the API takes under the same names. */
const FIELDS = [
  'prompt',
  'parameters',
  'mergeParameters',
  'operation',
  'revisedPrompt',
  'newRoot',
  'rating',
  'note',
  'metadata',
] as const;

type RecordOptions = Partial<Record<(typeof FIELDS)[number], string | true>> & {
  input?: string[];
  parent?: string;
};

export const recordCommand = new Command('record')
  .description('add one image as the next iteration')
  .argument(...SESSION)
  .argument('<image>', 'a PNG, JPEG, WebP, AVIF or GIF file')
  .option('-p, --prompt <text>', "instead of the file's own")
  .option('--parameters <json>', "settings, instead of the file's own")
  .option('--merge-parameters', "lay those settings over the file's own")
  .addOption(new Option('--operation <kind>', 'how it was made').choices(OPERATIONS))
  .option('--revised-prompt <text>', 'what a service made of the prompt')
  .option(
    '--input <role=picture>',
    `a file or a reference that went in, as ${INPUT_ROLES.join(', ')}; may be repeated`,
    (input: string, inputs?: string[]) => [...(inputs ?? []), input],
  )
  .option('--rating <stars>', '1 to 5, or -1 to reject it')
  .option('--note <text>', 'a note on it')
  .option('--metadata <json>', 'your own JSON, which is never compared')
  .option('--new-root', 'it has no parent')
  .option('--parent <reference>', 'the iteration it was made from, instead of the current one')
  .option(...JSON_OUTPUT)
  .action(withReply(record));

async function record(
  service: Service,
  sessionId: string,
  image: string,
  options: RecordOptions,
): Promise<Reply> {
  const pictures = await imageParts(absolutePath(image));
  const form: FormPart[] = FIELDS.flatMap((field) =>
    field in options ? { field, content: String(options[field]) } : [],
  );
  if (options.parent) {
    const parentIndex = await service.indexOf(sessionId, options.parent);
    form.push({ field: 'parentIndex', content: String(parentIndex) });
  }
  form.push(...(await inputParts(service, sessionId, options.input ?? [])), ...pictures);

  const path = `${sessionPath(sessionId)}/iterations`;
  const headers = { 'idempotency-key': randomUUID() };
  const data = await service.upload<RecordedIterationDto>(path, form, { headers });
  const after = data.parentIndex === null ? '' : `, after #${data.parentIndex}`;
  const where = data.sessionCreated ? `the new session ${sessionId}` : sessionId;
  const outcome = `Recorded #${data.index} in ${where}${after}.`;
  return { data, lines: [outcome, ...data.warnings.map(warningLine)] };
}

/** The image, and the sidecars that lie beside it. */
async function imageParts(path: string): Promise<FormPart[]> {
  const image = await imagePart(path);
  const { findFiles } = await import('../../library/files/find-files.js');
  const [file] = (await findFiles([path])).files;
  const sidecars = (file?.sidecars ?? []).map(async (sidecar) => ({
    field: 'sidecars',
    content: await readWithinLimit(sidecar),
    fileName: basename(sidecar.name),
  }));
  return [image, ...(await Promise.all(sidecars))];
}

async function inputParts(
  service: Service,
  sessionId: string,
  inputs: string[],
): Promise<FormPart[]> {
  const { isImageName } = await import('../../library/files/file-names.js');
  const files: FormPart[] = [];
  const iterations: { role: string; index: number }[] = [];
  for (const input of inputs) {
    const role = INPUT_ROLES.find((name) => input.startsWith(`${name}=`));
    if (!role) {
      throw invalid(
        `--input takes a role (${INPUT_ROLES.join(', ')}) and a picture, as in mask=sky.png or source=3.`,
      );
    }
    const picture = input.slice(role.length + 1);
    if (isImageName(picture)) files.push(await imagePart(picture, role));
    else iterations.push({ role, index: await service.indexOf(sessionId, picture) });
  }
  const listed = { field: 'inputs', content: JSON.stringify(iterations) };
  return iterations.length > 0 ? [listed, ...files] : files;
}
