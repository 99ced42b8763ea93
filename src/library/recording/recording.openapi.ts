import { FILE, imageBodyOf } from '../../platform/http/image-body.js';
import { COMPANION_FILES } from '../../platform/http/image-upload.js';
import { RecordIterationBody } from './recording.dto.js';

export const RECORD_ITERATION_BODY = imageBodyOf(
  RecordIterationBody,
  {
    prompt: 'a lighthouse on a cliff, thunderstorm',
    dimensions: { width: 768, height: 512 },
    parameters: { seed: 42, steps: 30 },
  },
  Object.fromEntries(COMPANION_FILES.map(({ name }) => [name, { type: 'array', items: FILE }])),
);
