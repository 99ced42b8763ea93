import { IntegerField } from '../../platform/input/fields.js';
import { UndoService } from '../../sessions/activity/undo.service.js';
import { defineTool } from '../tool.js';

class UndoActionInput {
  @IntegerField({ optional: true, minimum: 0, description: "An action's id. An undo's id redoes." })
  id?: number;
}

export const undoActionTool = defineTool({
  name: 'undo-action',
  title: 'Undo',
  description:
    'Take back a change, whole or not at all. With no id, your own newest one; call it again to go further back.',
  effect: 'overwrites',
  input: UndoActionInput,
  services: { undoing: UndoService },
  async call({ id }, { undoing }) {
    return { data: await (id === undefined ? undoing.undoOwn() : undoing.undo(id)) };
  },
});
