import { basename } from 'node:path';
import { postForm } from '../../../platform/client/post-form.js';
import { absolutePath } from '../../../platform/common/absolute-path.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { readImageFile } from '../../../platform/common/read-image-file.js';
import { API } from '../../../platform/http/api-path.js';
import { MAX_PICTURE_HITS, RELATED } from '../../../resolution/pictures/limits.js';
import type { PictureSearchDto } from '../../../resolution/pictures/picture-search.dto.js';
import { paint } from '../../terminal.js';
import { show, withService, type OutputOptions } from '../../with-service.js';
import { hitLines } from './iteration-lines.js';

export function searchLike(
  picture: string,
  options: OutputOptions & { session?: string; limit: number },
): Promise<void> {
  return withService(options, async (service) => {
    const query = new URLSearchParams({
      limit: String(Math.min(options.limit, MAX_PICTURE_HITS)),
      ...(options.session !== undefined && { sessionId: options.session }),
    });
    const content = await readImageFile(absolutePath(picture));
    const found = await postForm<PictureSearchDto>(
      service,
      `${API}/search/image?${query.toString()}`,
      [{ field: 'image', content, fileName: basename(picture) }],
    );
    const alike = found.items.filter(({ similarity }) => similarity >= RELATED);
    const pendingNote = `${formatCount(found.pending, 'picture')} could not be looked at yet; try again shortly.`;
    show(options, found, [
      ...alike.flatMap((hit) => [
        ...hitLines(hit),
        `    ${paint('dim', `${Math.round(hit.similarity * 100)}% alike`)}`,
      ]),
      ...(alike.length === 0 ? ['No picture looks like it.'] : []),
      ...(found.pending > 0 ? [paint('yellow', pendingNote)] : []),
    ]);
    if (alike.length === 0) process.exitCode = 1;
  });
}
