import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { isImageName } from '../../../library/files/file-names.js';
import { findFiles } from '../../../library/files/find-files.js';
import { readWithinLimit } from '../../../library/files/source-file.js';
import type { RecordedIterationDto } from '../../../library/recording/recording.dto.js';
import type { Connection } from '../../../platform/client/connection.js';
import { type FormPart, postForm } from '../../../platform/client/post-form.js';
import { absolutePath } from '../../../platform/common/absolute-path.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { INPUT_ROLES } from '../../../platform/common/provenance.js';
import { readImageFile } from '../../../platform/common/read-image-file.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import { paint } from '../../terminal.js';
import { type OutputOptions, show, withService } from '../../with-service.js';
import { resolveUnambiguously } from './queries.js';

interface RecordOptions extends OutputOptions {
  prompt?: string;
  parameters?: string;
  mergeParameters?: boolean;
  operation?: string;
  revisedPrompt?: string;
  input?: string[];
  newRoot?: boolean;
  parent?: string;
}

export function record(sessionId: string, image: string, options: RecordOptions): Promise<void> {
  return withService(options, async (service) => {
    const { prompt, parameters, mergeParameters, operation, revisedPrompt, newRoot, parent } =
      options;
    const pictures = await imageParts(absolutePath(image));
    const parentIndex = parent && (await resolveUnambiguously(service, sessionId, parent));
    const fields = {
      prompt,
      parameters,
      mergeParameters,
      operation,
      revisedPrompt,
      newRoot,
      parentIndex,
    };
    const form: FormPart[] = [
      ...Object.entries(fields).flatMap(([field, value]) =>
        value === undefined ? [] : { field, content: String(value) },
      ),
      ...(await inputParts(service, sessionId, options.input ?? [])),
      ...pictures,
    ];

    const path = `${sessionPath(sessionId)}/iterations`;
    const headers = { 'idempotency-key': randomUUID() };
    const recorded = await postForm<RecordedIterationDto>(service, path, form, headers);
    const after = recorded.parentIndex === null ? '' : `, after #${recorded.parentIndex}`;
    const where = recorded.sessionCreated ? `the new session ${sessionId}` : sessionId;
    show(options, recorded, [
      `Recorded #${recorded.index} in ${where}${after}.`,
      ...recorded.warnings.map((warning) => paint('yellow', `Warning: ${warning}`)),
    ]);
  });
}

/** The image, and the sidecars that lie beside it. */
async function imageParts(path: string): Promise<FormPart[]> {
  const content = await readImageFile(path);
  const [file] = (await findFiles([path])).files;
  const sidecars = (file?.sidecars ?? []).map(async (sidecar) => ({
    field: 'sidecars',
    content: await readWithinLimit(sidecar),
    fileName: basename(sidecar.name),
  }));
  return [{ field: 'image', content, fileName: basename(path) }, ...(await Promise.all(sidecars))];
}

async function inputParts(
  service: Connection,
  sessionId: string,
  inputs: string[],
): Promise<FormPart[]> {
  const files: FormPart[] = [];
  const iterations: { role: string; index: number }[] = [];
  for (const input of inputs) {
    const role = INPUT_ROLES.find((name) => input.startsWith(`${name}=`));
    if (!role) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        `--input takes a role (${INPUT_ROLES.join(', ')}) and a picture, as in mask=sky.png or source=3.`,
      );
    }
    const picture = input.slice(role.length + 1);
    if (isImageName(picture)) {
      const content = await readImageFile(absolutePath(picture));
      files.push({ field: role, content, fileName: basename(picture) });
    } else {
      iterations.push({ role, index: await resolveUnambiguously(service, sessionId, picture) });
    }
  }
  const listed = { field: 'inputs', content: JSON.stringify(iterations) };
  return iterations.length > 0 ? [listed, ...files] : files;
}
