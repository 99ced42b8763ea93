import type { Multipart } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import { codeOf, messageOf } from '../../platform/errors/failure.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { LIMITS } from '../../platform/limits.js';
import { createSidecarLookup, isSidecarName, uploadedName } from '../files/file-names.js';
import { emptySelection, type FileSelection, type SourceFile } from '../files/source-file.js';
import type { Spool } from '../files/spool.js';

const MAX_FILES = 10_000;
const END_OF_YEAR_9999 = Date.UTC(10_000, 0) - 1;

const FORM_OPTIONS = {
  // Folders keep `a/1.txt` from being taken for the sidecar of `b/1.png`.
  preservePath: true,
  // A file is cut one byte past the limit, and then fails alone.
  throwFileSizeLimit: false,
  limits: { fileSize: LIMITS.imageBytes + 1, fieldSize: 1024, parts: 2 * MAX_FILES + 2 },
};

/** Reads a form of `files`, with a `lastModified` for each or for none, into the spool. */
export async function receiveFiles(
  request: FastifyRequest,
  spool: Spool,
): Promise<{ selection: FileSelection; sorted: boolean }> {
  let sorted = false;
  const received: Omit<SourceFile, 'modifiedAt'>[] = [];
  const times: Date[] = [];
  try {
    for await (const part of request.parts(FORM_OPTIONS)) {
      if (part.type === 'file' && part.fieldname === 'files') {
        if (received.length === MAX_FILES) throw tooMany();
        const name = uploadedName(part.filename || 'upload');
        received.push({ name, ...(await spool.append(part.file)) });
      } else if (part.type === 'field' && part.fieldname === 'sorted') {
        sorted = part.value === 'true';
      } else if (part.type === 'file' || part.value !== '') {
        times.push(timeOf(part));
      }
    }
  } catch (error) {
    throw toFormError(error);
  }

  if (received.length === 0) throw invalid("The form has no files; send each as 'files'.");
  if (times.length > 0 && times.length !== received.length) {
    throw invalid(
      `The form has ${received.length} files and ${times.length} lastModified; send one for each file, sidecars included, or none.`,
    );
  }
  const now = new Date();
  const files = received.map((file, at) => ({ ...file, modifiedAt: times[at] ?? now }));
  return { selection: pairWithSidecars(files), sorted };
}

function pairWithSidecars(received: SourceFile[]): FileSelection {
  const sidecarsOf = createSidecarLookup(received);
  const files = received
    .filter(({ name }) => !isSidecarName(name))
    .map((image) => ({ image, sidecars: sidecarsOf(image.name) }));
  const used = new Set(files.flatMap(({ image, sidecars }) => [image, ...sidecars]));
  const loneSidecars = received.filter((file) => !used.has(file));
  return { ...emptySelection(), files, loneSidecars };
}

function timeOf(part: Multipart): Date {
  if (part.type === 'file' || part.fieldname !== 'lastModified') {
    throw invalid(
      `The form's '${part.fieldname.slice(0, 60)}' is not understood; send each file as 'files', and its time as 'lastModified'.`,
    );
  }
  const text = String(part.value).trim();
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) <= END_OF_YEAR_9999) return new Date(Number(text));
  throw invalid('lastModified must be milliseconds since 1970, such as 1773480600000.');
}

function tooMany(): PentimentoError {
  return new PentimentoError(
    'TOO_LARGE',
    `One request takes at most ${MAX_FILES.toLocaleString('en')} files; send the rest in another.`,
  );
}

/** The form's parser throws plain errors; one that names a system call came from the spool. */
function toFormError(error: unknown): unknown {
  if (error instanceof PentimentoError || (error as NodeJS.ErrnoException).syscall) return error;
  if (codeOf(error) === 'FST_PARTS_LIMIT') return tooMany();
  return invalid(`The form cannot be read: ${messageOf(error).slice(0, 200)}.`);
}
