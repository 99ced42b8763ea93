import { basename } from 'node:path';
import { INPUT_ROLES, OPERATIONS } from '../../generators/provenance.js';
import { readWithinLimit } from '../../library/files/source-file.js';
import type { RecordedIterationDto } from '../../library/recording/recording.dto.js';
import type { FormPart } from '../../platform/client/post-form.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import type { Session } from '../api.js';
import { collect, fieldsOf, sessionCommand } from '../command.js';
import { imagePart } from '../files.js';
import { warningLine } from '../terminal.js';

export const recordCommand = sessionCommand('record', 'add one image as the next iteration')
  .argument('<image>', 'a PNG, JPEG, WebP, AVIF or GIF file')
  .option('-p, --prompt <text>', "instead of the file's own")
  .option('--parameters <json>', "settings, instead of the file's own")
  .option('--merge-parameters', "lay those settings over the file's own")
  .choice('--operation <kind>', 'how it was made', OPERATIONS)
  .option('--revised-prompt <text>', 'what a service made of the prompt')
  .option(
    '--input <role=picture>',
    `a file or a reference that went in, as ${INPUT_ROLES.join(', ')}; may be repeated`,
    collect,
  )
  .option('--rating <stars>', '1 to 5, or -1 to reject it')
  .option('--note <text>', 'a note on it')
  .option('--metadata <json>', 'your own JSON, which is never compared')
  .option('--new-root', 'it has no parent')
  .option('--parent <reference>', 'the iteration it was made from, instead of the current one')
  .replies(async (session, image: string, options: { input?: string[]; parent?: string }) => {
    const { input = [], parent, ...others } = options;
    const pictures = await imageParts(absolutePath(image));
    const fields = fieldsOf(others);
    if (parent) fields.push(['parentIndex', await session.indexOf(parent)]);
    const data = await session.upload<RecordedIterationDto>('POST', '/iterations', [
      ...fields.map(([field, value]) => ({ field, content: String(value) })),
      ...(await inputParts(session, input)),
      ...pictures,
    ]);
    const after = data.parentIndex === null ? '' : `, after #${data.parentIndex}`;
    const where = data.sessionCreated ? `the new session ${session.id}` : session.id;
    const outcome = `Recorded #${data.index} in ${where}${after}.`;
    return { data, lines: [outcome, ...data.warnings.map(warningLine)] };
  });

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

async function inputParts(session: Session, inputs: string[]): Promise<FormPart[]> {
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
    else iterations.push({ role, index: await session.indexOf(picture) });
  }
  const listed = { field: 'inputs', content: JSON.stringify(iterations) };
  return iterations.length > 0 ? [listed, ...files] : files;
}
