import type { App } from '@modelcontextprotocol/ext-apps';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { ExternalLink, Maximize2, Minimize2 } from 'lucide-preact';
import { useCallback, useMemo, useState } from 'preact/hooks';
import { diffPrompts } from '../../../src/comparison/diff/prompt-diff.js';
import { isSameSize } from '../../../src/generators/recipe.js';
import { useLoad, type Load } from '../api/use-load.js';
import { Changes } from '../changes/changes.js';
import { IconButton } from '../controls/icon-button.js';
import type { HeatMapData } from '../viewer/heat-map.js';
import { NO_PICTURE, type PictureState } from '../viewer/layer.js';
import { DEFAULT_MODE } from '../viewer/modes.js';
import { Viewer } from '../viewer/viewer.js';
import {
  dataUrl,
  pictureOf,
  replyOf,
  type ToolComparison,
  type ToolIteration,
} from './tool-result.js';

interface Props {
  app: App;
  sessionId?: string;
  result: CallToolResult;
  comparison: ToolComparison;
}

const LARGE_SIZE = 1536;
const HEAT_LABEL = 'Heat map';

/** Calls a tool through the host once `isWanted`, and keeps the answer. */
function useTool(
  { app, sessionId }: Props,
  name: string,
  input: object,
  isWanted: boolean,
): Load<CallToolResult> {
  const json = JSON.stringify({ sessionId, ...input });
  const call = useCallback(
    async (signal: AbortSignal) => {
      if (!app.getHostCapabilities()?.serverTools) {
        throw new Error('This host does not let the viewer ask for more pictures.');
      }
      const request = { name, arguments: JSON.parse(json) as Record<string, unknown> };
      const result = await app.callServerTool(request, { signal });
      const reply = replyOf(result);
      if (reply.status === 'error') throw new Error(reply.error);
      return result;
    },
    [app, name, json],
  );
  return useLoad(isWanted ? call : undefined);
}

/** The original if the result holds it, else the best picture so far while a larger one comes. */
function useSidePicture(props: Props, side: 'iteration1' | 'iteration2'): PictureState {
  const { index, image, mimeType, imageIsPreview, imageUrl }: ToolIteration =
    props.comparison[side];
  const inline = image && mimeType ? dataUrl(mimeType, image) : undefined;
  const original = imageIsPreview ? undefined : inline;
  const hasPicture = Boolean(mimeType ?? imageUrl);
  const sessionId = (side === 'iteration2' && props.comparison.sessionId2) || props.sessionId;
  const input = { sessionId, iterationIndex: index, maxSize: LARGE_SIZE };
  const large = useTool(props, 'preview-iteration', input, hasPicture && !original);

  const url =
    original ??
    (large.data && pictureOf(large.data, 'Iteration')) ??
    pictureOf(props.result, side) ??
    inline;
  if (url || large.isLoading) return { url };
  return large.error ? { missingReason: large.error.message } : NO_PICTURE;
}

function useHeat(props: Props, isWanted: boolean): HeatMapData {
  const { iteration1, iteration2, sessionId2, differences } = props.comparison;
  const input = {
    iterationIndex1: iteration1.index,
    iterationIndex2: iteration2.index,
    sessionId2,
    images: 'attached',
    visual: true,
  };
  const isAtHand = differences.visual?.identical || pictureOf(props.result, HEAT_LABEL);
  const asked = useTool(props, 'compare-iterations', input, isWanted && !isAtHand);
  if (asked.isLoading || asked.error) return { picture: { missingReason: asked.error?.message } };

  const result = asked.data ?? props.result;
  const reply = replyOf<ToolComparison>(result);
  const visual = reply.status === 'success' ? reply.data.differences.visual : undefined;
  const missingReason = visual?.identical
    ? 'The two pictures are identical.'
    : 'A heat map needs two pictures.';
  return { visual, picture: { url: pictureOf(result, HEAT_LABEL), missingReason } };
}

export function HostedComparison(props: Props) {
  const { app, comparison } = props;
  const { iteration1, iteration2, differences, viewUrl } = comparison;
  // A result that was shortened for the model has no `promptDetail`, so it is worked out here.
  const promptDetail = useMemo(
    () => differences.promptDetail ?? diffPrompts(iteration1.prompt, iteration2.prompt).detail,
    [differences, iteration1, iteration2],
  );
  const [mode, setMode] = useState(DEFAULT_MODE);
  const [isHeatWanted, setHeatWanted] = useState(false);
  const a = { iteration: iteration1, picture: useSidePicture(props, 'iteration1') };
  const b = { iteration: iteration2, picture: useSidePicture(props, 'iteration2') };
  const mayOverlap =
    Boolean(a.picture.url && b.picture.url) &&
    !isSameSize(iteration1.dimensions, iteration2.dimensions);
  const heat = useHeat(props, isHeatWanted || mayOverlap);
  const { displayMode, availableDisplayModes } = app.getHostContext() ?? {};
  const isFull = displayMode === 'fullscreen';

  return (
    <main class="hosted" data-full={isFull}>
      <h1 class="unseen">
        Iteration {iteration1.index} compared with iteration {iteration2.index}
      </h1>
      <Viewer
        a={a}
        b={b}
        heat={heat}
        mode={mode}
        onMode={(next) => {
          setMode(next);
          if (next === 'heat-map') setHeatWanted(true);
        }}
      >
        {availableDisplayModes?.includes('fullscreen') && (
          <IconButton
            icon={isFull ? Minimize2 : Maximize2}
            label={isFull ? 'Leave full screen' : 'Full screen'}
            onClick={() => void app.requestDisplayMode({ mode: isFull ? 'inline' : 'fullscreen' })}
          />
        )}
        {viewUrl?.startsWith('http') && app.getHostCapabilities()?.openLinks && (
          <IconButton
            icon={ExternalLink}
            label="Open in Pentimento"
            onClick={() => void app.openLink({ url: viewUrl })}
          />
        )}
      </Viewer>
      <section class="inspector" aria-label="What changed" tabIndex={0}>
        <Changes a={iteration1} b={iteration2} differences={{ ...differences, promptDetail }} />
      </section>
    </main>
  );
}
