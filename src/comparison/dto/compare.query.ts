import { IMAGE_MODES, type ImageMode } from '../../platform/common/image-mode.js';
import { BooleanField, ChoiceField, IntegerField, TextField } from '../../platform/input/fields.js';
import { SESSION_ID } from '../../sessions/session-id.js';

const PICTURE_MODES = ['heatmap', 'side-by-side'] as const;

export type PictureMode = (typeof PICTURE_MODES)[number];

export class PairQuery {
  @IntegerField({ description: '0-based index of first iteration', example: 0 })
  iterationIndex1!: number;

  @IntegerField({ description: '0-based index of second iteration', example: 2 })
  iterationIndex2!: number;

  @TextField({
    optional: true,
    shape: SESSION_ID,
    description: 'The session of the second iteration, if it is another.',
  })
  sessionId2?: string;
}

export class CompareQuery extends PairQuery {
  @ChoiceField(IMAGE_MODES, {
    optional: true,
    example: 'preview',
    description:
      '`image` holds the original (`full`), a thumbnail (`preview`) or nothing (`none`, `attached`); MCP shows the pictures unless `none`. The default is `full`, unless the connection sets another.',
  })
  images?: ImageMode;

  @BooleanField({ optional: true, description: 'Also compares the pixels of the two pictures.' })
  visual?: boolean;
}

export class PictureQuery extends PairQuery {
  @ChoiceField(PICTURE_MODES, {
    optional: true,
    default: 'heatmap',
    description: '`heatmap` colours the changed pixels; `side-by-side` puts the first on the left.',
  })
  mode: PictureMode = 'heatmap';
}
