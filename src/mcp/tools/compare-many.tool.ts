import { Injectable } from '@nestjs/common';
import { ReferencesField, type Reference } from '../../comparison/many/many.dto.js';
import { ManyService } from '../../comparison/many/many.service.js';
import { SheetsService } from '../../comparison/many/sheets.service.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class CompareManyInput extends SessionParams {
  @ReferencesField({ description: 'Each an index, a keyword or words from a prompt.' })
  references!: Reference[];
}

@Injectable()
export class CompareManyTool implements Tool<CompareManyInput> {
  readonly spec: ToolSpec<CompareManyInput> = {
    name: 'compare-many',
    title: 'Compare many',
    description:
      'Compare 2 to 16 iterations by description in one call, such as ["the sunset one", "latest", "session:castle 3"]: ' +
      'what varies among them, their ratings and notes, and one picture of all.',
    effect: 'reads',
    input: CompareManyInput,
  };

  constructor(
    private readonly many: ManyService,
    private readonly sheets: SheetsService,
  ) {}

  async call({ sessionId, references }: CompareManyInput): Promise<ToolOutcome> {
    const lineup = await this.many.lineUp(sessionId, references);
    const data = await this.many.present(lineup);
    if (lineup.iterations.every(({ image }) => !image)) return { data };
    const sheet = {
      label: 'The iterations, each captioned with its index and what varies',
      render: (maxBytes: number) => this.sheets.sheetForChat(lineup, maxBytes),
    };
    return { data, pictures: [sheet] };
  }
}
