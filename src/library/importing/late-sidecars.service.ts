import { Injectable } from '@nestjs/common';
import { basename } from 'node:path';
import { TEXT_BYTES } from '../../generators/containers/embedded-text.js';
import { imageNamesOf, storableName, straySidecar } from '../files/file-names.js';
import type { SourceFile } from '../files/source-file.js';
import { RereadService } from '../reread/reread.service.js';
import type { LoadedFile } from './file-appender.service.js';
import { failed, FILLED_IN_WARNING } from './import-report.js';
import type { ImportedFileDto } from './import.dto.js';
import { ImportsRepository } from './imports.repository.js';
import { uploadedPath } from './source-paths.js';

/** Fills iterations in from the sidecars that come after their pictures. */
@Injectable()
export class LateSidecars {
  constructor(
    private readonly imports: ImportsRepository,
    private readonly rereads: RereadService,
  ) {}

  /** For the files of a batch that the session had already. It adds a warning to their reports. */
  async addToDuplicates(
    sessionId: string,
    files: LoadedFile[],
    reports: ImportedFileDto[],
  ): Promise<void> {
    for (const report of reports) {
      const sidecars = files.find(({ name }) => name === report.name)?.generation.sidecars ?? [];
      if (report.status !== 'duplicate' || report.index === undefined || !sidecars.length) continue;
      if (await this.rereads.addSidecars(sessionId, report.index, sidecars)) {
        report.warnings.push(FILLED_IN_WARNING);
      }
    }
  }

  /** For a sidecar that was uploaded alone, and that only its name ties to a picture. */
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
    return {
      name: file.name,
      status: 'duplicate',
      index: only.index,
      warnings: isNew ? [FILLED_IN_WARNING] : [],
    };
  }
}
