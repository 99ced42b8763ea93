import { IntersectionType, OmitType } from '@nestjs/swagger';
import { ImportPathsBody, ImportQuery } from '../../library/importing/import.dto.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';

/** Apart from its tool, so that `pentimento mcp` can validate an upload without loading the service. */
export class ImportImagesInput extends IntersectionType(
  SessionParams,
  ImportPathsBody,
  // A linked picture is lost if its file is saved over, which is not a model's risk to take.
  OmitType(ImportQuery, ['link']),
) {}
