import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { callApi } from '../../../client/call-api.js';
import { type FormPart, postForm } from '../../../client/post-form.js';
import { absolutePath } from '../../../common/absolute-path.js';
import { sessionPath } from '../../../common/http/api-path.js';
import { readImageFile } from '../../../common/read-image-file.js';
import { readGeneration } from '../../../formats/read-generation.js';
import { findFiles } from '../../../recording/files/find-files.js';
import { generationOf } from '../../../recording/files/generation-order.js';
import type { RecordedIterationDto } from '../../../recording/recording.dto.js';
import type { RollbackDto } from '../../../sessions/dto/iteration.dto.js';
import type { LabelMoveDto } from '../../../sessions/dto/label.dto.js';
import { paint } from '../../terminal.js';
import { type OutputOptions, show, withService } from '../../with-service.js';
import { iterationLines } from './iteration-lines.js';
import { certainIndex } from './queries.js';

export function label(
  sessionId: string,
  reference: string,
  name: string,
  options: OutputOptions,
): Promise<void> {
  return withService(options, async (service) => {
    const iterationIndex = await certainIndex(service, sessionId, reference);
    const path = `${sessionPath(sessionId)}/labels/${encodeURIComponent(name.replace(/^@/, ''))}`;
    const move = await callApi<LabelMoveDto>(service, 'PUT', path, { iterationIndex });
    const was = formerly(move.previousIndex, iterationIndex);
    show(options, move, [`${paint('cyan', `@${move.label}`)} is on #${iterationIndex}${was}.`]);
  });
}

export function rollBack(
  sessionId: string,
  words: string[],
  options: OutputOptions,
): Promise<void> {
  return withService(options, async (service) => {
    const iterationIndex = await certainIndex(service, sessionId, words.join(' '));
    const path = `${sessionPath(sessionId)}/rollback`;
    const rollback = await callApi<RollbackDto>(service, 'POST', path, { iterationIndex });
    const was = formerly(rollback.previousIndex, iterationIndex);
    show(options, rollback, [
      `#${iterationIndex} is current${was}. The next iteration goes on from here:`,
      '',
      ...iterationLines(rollback.iteration),
    ]);
  });
}

export function record(
  sessionId: string,
  image: string,
  options: OutputOptions & { prompt?: string; parameters?: string; parent?: string },
): Promise<void> {
  return withService(options, async (service) => {
    const { prompt, parameters, parent } = options;
    const bytes = await readImageFile(absolutePath(image));
    const beside = await sidecarFields(absolutePath(image), bytes);
    const fields = {
      prompt: prompt ?? beside.prompt,
      parameters: parameters ?? beside.parameters,
      parentIndex: parent && String(await certainIndex(service, sessionId, parent)),
    };
    const form: FormPart[] = [
      ...Object.entries(fields).flatMap(([field, content]) => (content ? { field, content } : [])),
      {
        field: 'image',
        content: bytes,
        fileName: basename(image),
      },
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

/** The service is sent the image alone, so its sidecars are read here. */
async function sidecarFields(
  path: string,
  bytes: Buffer,
): Promise<{ prompt?: string; parameters?: string }> {
  const [file] = (await findFiles([path])).files;
  if (!file?.sidecars.length || readGeneration(bytes).prompt !== '') return {};
  const { prompt, parameters } = await generationOf(file, bytes);
  return prompt === '' ? {} : { prompt, parameters: JSON.stringify(parameters) };
}

function formerly(previous: number | null, now: number): string {
  return previous === null || previous === now ? '' : ` (before: #${previous})`;
}
