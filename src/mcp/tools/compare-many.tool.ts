import { ReferencesField, type Reference } from '../../comparison/many/many.dto.js';
import { ManyService } from '../../comparison/many/many.service.js';
import { SheetsService } from '../../comparison/many/sheets.service.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { defineTool } from '../tool.js';

class CompareManyInput extends SessionParams {
  @ReferencesField({ description: 'Each an index, a keyword or words from a prompt.' })
  references!: Reference[];
}

export const compareManyTool = defineTool({
  name: 'compare-many',
  title: 'Compare many',
  description:
    'Compare 2 to 16 iterations by description in one call, such as ["the sunset one", "latest", "session:castle 3"]: ' +
    'what varies among them, their ratings and notes, and one picture of all.',
  effect: 'reads',
  input: CompareManyInput,
  services: { many: ManyService, sheets: SheetsService },
  async call({ sessionId, references }, { many, sheets }) {
    const lineup = await many.lineUp(sessionId, references);
    const data = await many.present(lineup);
    if (lineup.iterations.every(({ image }) => !image)) return { data };
    const sheet = {
      label: 'The iterations, each captioned with its index and what varies',
      render: (maxBytes: number) => sheets.sheetForChat(lineup, maxBytes),
    };
    return { data, pictures: [sheet] };
  },
});
