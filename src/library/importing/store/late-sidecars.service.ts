import { Injectable } from '@nestjs/common';
import { basename } from 'node:path';
import { TEXT_BYTES } from '../../../generators/containers/embedded-text.js';
import { imageNamesOf, storableName, straySidecar } from '../../files/file-names.js';
import type { SourceFile } from '../../files/source-file.js';
import { RereadService } from '../../reread/reread.service.js';
import { failed, FILLED_IN_WARNING } from '../import-report.js';
import type { ImportedFileDto } from '../import.dto.js';
import { uploadedPath } from '../source-paths.js';
import { ImportsRepository } from './imports.repository.js';

/** Fills an iteration in from a sidecar that is uploaded without its picture, going by its name. */
@Injectable()
export class LateSidecars {
  constructor(
    private readonly imports: ImportsRepository,
    private readonly rereads: RereadService,
  ) {}

  async addAlone(sessionId: string, file: SourceFile, dryRun: boolean): Promise<ImportedFileDto> {
    const path = uploadedPath(file.name);
    const name = storableName(basename(path));
    const sameNamed = await this.imports.findByFileName(sessionId, imageNamesOf(name));
    const beside = sameNamed.filter((image) => imageNamesOf(path).includes(image.path ?? ''));
    const [only, ...others] = beside.length > 0 || path !== name ? beside : sameNamed;
    if (!only || others.length > 0 || file.byteLength > TEXT_BYTES) {
      return failed(straySidecar(file.name));
    }
    const sidecar = { name, bytes: await file.read() };
    const isNew = !dryRun && (await this.rereads.addSidecars(sessionId, only.index, [sidecar]));
    const warnings = isNew ? [FILLED_IN_WARNING] : [];
    return { name: file.name, status: 'duplicate', index: only.index, warnings };
  }
}
