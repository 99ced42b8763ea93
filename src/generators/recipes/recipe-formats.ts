/** In order of preference: the closest to the generator's own file comes first. */
export const RECIPE_FORMATS = ['comfyui-workflow', 'comfyui-api', 'a1111', 'json'] as const;
export type RecipeFormat = (typeof RECIPE_FORMATS)[number];

/** Every iteration has these, as they are written from what was recorded and need no file. */
export const WRITTEN_FORMATS: readonly RecipeFormat[] = ['a1111', 'json'];

/** The setting in which an `a1111` recipe names what that program cannot do. */
export const NOT_REPRODUCED = 'Not reproduced';
