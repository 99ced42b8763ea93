import { Controller, HttpStatus, Param, Post, Put, UploadedFiles } from '@nestjs/common';
import { ApiExtraModels, ApiHeader, ApiOperation, ApiTags } from '@nestjs/swagger';
import { INPUT_ROLES } from '../../generators/provenance.js';
import { type Caller, CurrentCaller } from '../../platform/auth/caller.js';
import { SESSION_ROUTE } from '../../platform/http/api-path.js';
import { ApiErrors, ApiSuccess } from '../../platform/http/api-reply.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { ITERATION_ERRORS } from '../../sessions/session-errors.js';
import { DescribedBody } from '../../sessions/uploads/described-body.js';
import {
  AttachImageBody,
  ATTACH_IMAGE_BODY,
  FILES,
  imageBodyOf,
} from '../../sessions/uploads/image-body.js';
import {
  AcceptsImageUpload,
  COMPANION_FILES,
  type Uploads,
} from '../../sessions/uploads/image-upload.js';
import { IDEMPOTENCY_HEADER, IdempotencyKey } from './idempotency-key.js';
import { ImageSources } from './image-sources.service.js';
import { AttachImageParams, RecordedIterationDto, RecordIterationBody } from './recording.dto.js';
import { RecordingService } from './recording.service.js';
import { uploadedSidecars } from './uploaded-sidecars.js';

const RECORD_ITERATION_BODY = imageBodyOf(
  RecordIterationBody,
  {
    prompt: 'a lighthouse on a cliff, thunderstorm',
    dimensions: { width: 768, height: 512 },
    parameters: { seed: 42, steps: 30 },
  },
  Object.fromEntries(COMPANION_FILES.map(({ name }) => [name, FILES])),
);

@ApiTags('Iterations')
@ApiExtraModels(RecordIterationBody, AttachImageBody)
@Controller(`${SESSION_ROUTE}/iterations`)
export class RecordingController {
  constructor(
    private readonly recording: RecordingService,
    private readonly sources: ImageSources,
  ) {}

  @Post()
  @AcceptsImageUpload(COMPANION_FILES)
  @ApiOperation({
    summary: 'Record an iteration',
    description: 'It takes the next index and becomes current. A new session is made on the way.',
    requestBody: RECORD_ITERATION_BODY,
  })
  @ApiHeader(IDEMPOTENCY_HEADER)
  @ApiSuccess(RecordedIterationDto, 'The iteration, safely on disk.', HttpStatus.CREATED)
  @ApiErrors(
    'INDEX_OUT_OF_BOUNDS',
    'ITERATION_ERASED',
    'CONFLICT',
    'TOO_LARGE',
    'UNSUPPORTED_IMAGE',
  )
  async recordIteration(
    @Param() { sessionId }: SessionParams,
    @DescribedBody() { image, imageUrl, ...fields }: RecordIterationBody,
    @UploadedFiles() uploads: Uploads,
    @IdempotencyKey() idempotencyKey: string | undefined,
    @CurrentCaller() caller: Caller,
  ): Promise<RecordedIterationDto> {
    const file = await this.sources.load({ upload: uploads.image?.[0], image, imageUrl }, caller);
    const uploaded = INPUT_ROLES.flatMap(
      (role) => uploads[role]?.map((upload) => ({ role, upload })) ?? [],
    );
    const inputs = uploaded.length > 0 ? [...(fields.inputs ?? []), ...uploaded] : fields.inputs;
    return this.recording.record(sessionId, {
      fields: { ...fields, inputs },
      file,
      sidecars: uploadedSidecars(uploads.sidecars ?? []),
      idempotencyKey,
      caller,
    });
  }

  @Put(':index/image')
  @AcceptsImageUpload()
  @ApiOperation({
    summary: 'Attach an image to an iteration that has none',
    description: "The iteration takes the picture's dimensions.",
    requestBody: ATTACH_IMAGE_BODY,
  })
  @ApiSuccess(IterationDto, 'The iteration, with its image.')
  @ApiErrors(...ITERATION_ERRORS, 'CONFLICT', 'TOO_LARGE', 'UNSUPPORTED_IMAGE')
  async attachImage(
    @Param() { sessionId, index }: AttachImageParams,
    @DescribedBody() { image }: AttachImageBody,
    @UploadedFiles() uploads: Uploads,
    @CurrentCaller() caller: Caller,
  ): Promise<IterationDto> {
    const file = await this.sources.load({ upload: uploads.image?.[0], image }, caller);
    return this.recording.attachImage(sessionId, index, file);
  }
}
