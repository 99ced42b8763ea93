import { Injectable } from '@nestjs/common';
import { basename } from 'node:path';
import { type Caller, refuseHeldKey } from '../../platform/auth/caller.js';
import { isLoopback } from '../../platform/auth/exposure.js';
import { Settings } from '../../platform/config/settings.js';
import { codeOf } from '../../platform/errors/failure.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { readImageFile } from '../../platform/files/read-image-file.js';
import { decodeBase64 } from '../../sessions/uploads/decode-base64.js';
import type { Upload } from '../../sessions/uploads/image-upload.js';
import { storableName } from '../files/file-names.js';
import { fetchImage, type ImageFile, isAllowedHost } from './fetch-image.js';
import { LocalPaths } from './local-paths.service.js';

/** The ways in which a caller can hand an image over. At most one may be used. */
interface ImageSource {
  upload?: Upload;
  image?: string;
  imagePath?: string;
  imageUrl?: string;
}

@Injectable()
export class ImageSources {
  constructor(
    private readonly paths: LocalPaths,
    private readonly settings: Settings,
  ) {}

  async load(source: ImageSource, caller: Caller): Promise<ImageFile | undefined> {
    const { upload, image, imagePath, imageUrl } = source;
    if (Object.values(source).filter(Boolean).length > 1) {
      throw invalid('Send the image in one way, not several.');
    }
    const name = upload?.originalname && storableName(upload.originalname);
    if (upload) return { bytes: upload.buffer, name };
    if (image) return { bytes: decodeBase64(image) };
    if (imageUrl) return this.fetch(imageUrl, caller);
    if (!imagePath) return undefined;
    const bytes = await readImageFile(await this.paths.permitted(imagePath, caller));
    return { bytes, name: basename(imagePath) };
  }

  private async fetch(imageUrl: string, caller: Caller): Promise<ImageFile> {
    try {
      return await fetchImage(imageUrl, this.hostsFor(caller));
    } catch (error) {
      if (codeOf(error) === 'FORBIDDEN') refuseHeldKey(caller, 'fetch from that host');
      throw error;
    }
  }

  /** ComfyUI, or anything else on this machine, would serve a held key every user's pictures. */
  private hostsFor({ heldTo }: Caller): readonly string[] {
    const { fetchHosts, comfyUiUrl } = this.settings;
    if (heldTo === undefined) return fetchHosts;
    const isOurs = (host: string): boolean =>
      isLoopback(host.replace(/:\d+$/, '').replace(/^\[|\]$/g, '')) ||
      (comfyUiUrl !== undefined && isAllowedHost(new URL(comfyUiUrl), [host]));
    return fetchHosts.filter((host) => !isOurs(host));
  }
}
