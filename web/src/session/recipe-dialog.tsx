import { Copy, Download } from 'lucide-preact';
import { useCallback, useState } from 'preact/hooks';
import {
  RECIPE_FORMATS,
  type RecipeFormat,
} from '../../../src/generators/recipes/recipe-formats.js';
import { isPermanentError } from '../api/api-error.js';
import { download } from '../api/download.js';
import { iterationPath } from '../api/paths.js';
import { request, withQuery } from '../api/request.js';
import { useLoad } from '../api/use-load.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { Failure, Loading } from '../controls/status.js';
import type { IterationRef } from '../routes.js';
import { copy } from './actions.js';
import { useSubmit } from './use-submit.js';

interface Recipe {
  format: RecipeFormat;
  path: string;
  fileName: string;
  text: string;
}

const FORMATS: Record<RecipeFormat, { name: string; use: string }> = {
  'comfyui-workflow': {
    name: 'ComfyUI',
    use: 'Paste it onto the canvas, or open the file there. It holds any keys in its nodes.',
  },
  'comfyui-api': {
    name: 'ComfyUI API',
    use: 'The graph as ComfyUI ran it, for its /prompt. It holds any keys in its nodes.',
  },
  a1111: { name: 'A1111', use: 'Paste it into the prompt box of AUTOMATIC1111 or Forge.' },
  json: { name: 'JSON', use: 'A body that records the same recipe again.' },
};

/** Loads the available formats. The ComfyUI ones need a file that holds a graph. */
async function loadRecipes(
  { sessionId, index }: IterationRef,
  signal: AbortSignal,
): Promise<Recipe[]> {
  const loads = RECIPE_FORMATS.map(async (format): Promise<Recipe> => {
    const path = withQuery(`${iterationPath(sessionId, index)}/recipe`, { format });
    const response = await request(path, { signal });
    const [, fileName = format] =
      /"(.+)"/.exec(response.headers.get('content-disposition') ?? '') ?? [];
    return { format, path, fileName, text: await response.text() };
  });
  const recipes = await Promise.all(loads.map((load) => load.catch(unlessLacking)));
  return recipes.flat().length > 0 ? recipes.flat() : Promise.all(loads);
}

function unlessLacking(cause: unknown): [] {
  if (isPermanentError(cause)) return [];
  throw cause;
}

export function RecipeDialog({
  sessionId,
  index,
  onClose,
}: IterationRef & { onClose: () => void }) {
  const { data, error, retry } = useLoad(
    useCallback(
      (signal: AbortSignal) => loadRecipes({ sessionId, index }, signal),
      [sessionId, index],
    ),
  );
  const [chosen, setChosen] = useState<RecipeFormat>();
  const { submit, errorMessage } = useSubmit(onClose);
  const recipe = data?.find(({ format }) => format === chosen) ?? data?.[0];
  return (
    <Dialog title={`The recipe of #${index}`} onClose={onClose}>
      {error && <Failure message={error.message} retry={retry} />}
      {!recipe && !error && <Loading what="the recipe" />}
      {recipe && (
        <div class="recipe">
          <div class="segmented" role="group" aria-label="Format">
            {data?.map(({ format }) => (
              <button
                key={format}
                type="button"
                aria-pressed={format === recipe.format}
                onClick={() => setChosen(format)}
              >
                {FORMATS[format].name}
              </button>
            ))}
          </div>
          <textarea readOnly aria-label="Recipe" value={recipe.text} />
          <p class="quiet">{FORMATS[recipe.format].use}</p>
        </div>
      )}
      {errorMessage}
      <div class="buttons">
        <Button label="Close" onClick={onClose} />
        {recipe && (
          <>
            <Button
              icon={Download}
              label="Download"
              onClick={() => submit(() => download(recipe.path, recipe.fileName))}
            />
            <Button
              kind="primary"
              icon={Copy}
              label="Copy"
              onClick={() => submit(() => copy('recipe', recipe.text))}
            />
          </>
        )}
      </div>
    </Dialog>
  );
}
