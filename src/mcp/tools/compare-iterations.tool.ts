import { IntersectionType } from '@nestjs/swagger';
import { ComparisonService } from '../../comparison/comparison.service.js';
import { CompareQuery, type ComparisonDto } from '../../comparison/dto/comparison.dto.js';
import type { IterationPair } from '../../comparison/iteration-pair.js';
import { concise, contractOnly, withoutDetail } from '../../comparison/short-forms.js';
import { VisualService } from '../../comparison/visual.service.js';
import { PreviewsService } from '../../images/previews.service.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { CHAT_CHARACTERS, MESSAGE_BYTES, PICTURE_SIZE } from '../budgets.js';
import { COMPARE_APP } from '../resources/compare-app.js';
import { defineTool, type LabelledPicture } from '../tool.js';

class CompareIterationsInput extends IntersectionType(SessionParams, CompareQuery) {}

export const compareIterationsTool = defineTool({
  name: 'compare-iterations',
  title: 'Compare iterations',
  description:
    'Compare two iterations side-by-side (A/B comparison): both pictures, and what changed from the first to the second in prompt, dimensions, parameters, LoRAs and workflow. ' +
    'Pass images "attached": you still see both pictures, and originals are too large for a chat. To name them in words, use compare-many. ' +
    'visual adds a heat map. Give the user viewUrl, if the result has one.',
  effect: 'reads',
  input: CompareIterationsInput,
  appUri: COMPARE_APP.uri,
  services: { comparisons: ComparisonService, visuals: VisualService, previews: PreviewsService },
  async call(input, { comparisons, visuals, previews }, context) {
    const { sessionId, visual, images = context.images } = input;
    const pair = await comparisons.getPair(sessionId, input);
    const withoutImages = await comparisons.compare(pair, { images: 'none', visual });
    if (images === 'none') return { data: withoutImages, fallbacks: shorterForms(withoutImages) };

    const pictures = picturesOf(pair, previews);
    if (withoutImages.differences.visual?.identical === false) {
      pictures.push({
        label: 'Heat map of the changed pixels',
        render: (maxBytes) => visuals.pictureForChat(pair, 'heatmap', PICTURE_SIZE, maxBytes),
      });
    }
    if (images === 'attached') {
      return { data: concise(withoutImages), pictures, fallbacks: [contractOnly(withoutImages)] };
    }
    const mode = images === 'full' && fitsInMessage(pair, withoutImages) ? 'full' : 'preview';
    const [iteration1, iteration2] = await Promise.all([
      comparisons.present(pair[0], mode),
      comparisons.present(pair[1], mode),
    ]);
    const data = { ...withoutImages, iteration1, iteration2 };
    if (mode !== images) {
      data.differences.warnings.push(
        'The originals would make this result pass 9 MB, so each image is a preview; imageUrl has the original.',
      );
    }
    return { data, pictures, fallbacks: shorterForms(data), isWhole: images === 'full' };
  },
});

function picturesOf(pair: IterationPair, previews: PreviewsService): LabelledPicture[] {
  return pair.flatMap(({ index, image }, side) => {
    const label = `iteration${side + 1} (index ${index})`;
    return image ? { label, render: (bytes) => previews.forChat(image, PICTURE_SIZE, bytes) } : [];
  });
}

function shorterForms(data: ComparisonDto): object[] {
  return [withoutDetail(data), contractOnly(data)];
}

function fitsInMessage([first, second]: IterationPair, withoutImages: ComparisonDto): boolean {
  const originals = (first.image?.byteLength ?? 0) + (second.image?.byteLength ?? 0);
  // Twice, because the reply travels as a string inside JSON.
  const rest = Buffer.byteLength(JSON.stringify(JSON.stringify(withoutImages)));
  return (originals * 4) / 3 + rest + CHAT_CHARACTERS <= MESSAGE_BYTES;
}
