import { Injectable } from '@nestjs/common';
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
import type { LabelledPicture, Tool, ToolContext, ToolOutcome, ToolSpec } from '../tool.js';

class CompareIterationsInput extends IntersectionType(SessionParams, CompareQuery) {}

@Injectable()
export class CompareIterationsTool implements Tool<CompareIterationsInput> {
  readonly spec: ToolSpec<CompareIterationsInput> = {
    name: 'compare-iterations',
    title: 'Compare iterations',
    description:
      'Compare two iterations side-by-side (A/B comparison): both pictures, and what changed from the first to the second in prompt, dimensions, parameters, LoRAs and workflow. ' +
      'Pass images "attached": you still see both pictures, and originals are too large for a chat. To name them in words, use compare-many. ' +
      'visual adds a heat map. Give the user viewUrl, if the result has one.',
    effect: 'reads',
    input: CompareIterationsInput,
    appUri: COMPARE_APP.uri,
  };

  constructor(
    private readonly comparisons: ComparisonService,
    private readonly visuals: VisualService,
    private readonly previews: PreviewsService,
  ) {}

  async call(input: CompareIterationsInput, context: ToolContext): Promise<ToolOutcome> {
    const { sessionId, visual, images = context.images } = input;
    const pair = await this.comparisons.getPair(sessionId, input);
    const withoutImages = await this.comparisons.compare(pair, { images: 'none', visual });
    if (images === 'none') return { data: withoutImages, fallbacks: shorterForms(withoutImages) };

    const pictures = this.picturesOf(pair, withoutImages);
    if (images === 'attached') {
      return { data: concise(withoutImages), pictures, fallbacks: [contractOnly(withoutImages)] };
    }
    const mode = images === 'full' && fitsInMessage(pair, withoutImages) ? 'full' : 'preview';
    const [iteration1, iteration2] = await Promise.all([
      this.comparisons.present(pair[0], mode),
      this.comparisons.present(pair[1], mode),
    ]);
    const data = { ...withoutImages, iteration1, iteration2 };
    if (mode !== images) {
      data.differences.warnings.push(
        'The originals would make this result pass 9 MB, so each image is a preview; imageUrl has the original.',
      );
    }
    return { data, pictures, fallbacks: shorterForms(data), isWhole: images === 'full' };
  }

  private picturesOf(pair: IterationPair, { differences }: ComparisonDto): LabelledPicture[] {
    const pictures = pair.flatMap(({ index, image }, side) => {
      if (!image) return [];
      return {
        label: `iteration${side + 1} (index ${index})`,
        render: (maxBytes: number) => this.previews.forChat(image, PICTURE_SIZE, maxBytes),
      };
    });
    if (differences.visual && !differences.visual.identical) {
      pictures.push({
        label: 'Heat map of the changed pixels',
        render: (maxBytes) => this.visuals.heatMapForChat(pair, PICTURE_SIZE, maxBytes),
      });
    }
    return pictures;
  }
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
