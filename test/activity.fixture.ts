export const idOf = ({ headers }) => Number(headers.get('pentimento-action'));

/** Calls to the service that `current` gives. `change` and `remove` give their action's id. */
export function activityClient(current) {
  const activity = async (query) => (await current().get('/activity', query)).data.items;
  return {
    activity,
    newest: async () => (await activity({ limit: 1 }))[0],
    undo: (id) => current().post(`/activity/${id}/undo`),
    read: async (path) => (await current().get(`/sessions/${path}`)).data,
    change: async (path, body) => idOf(await current().patch(`/sessions/${path}`, body)),
    remove: async (path) => idOf(await current().delete(`/sessions/${path}`)),
    label: async (id, iterationIndex) =>
      idOf(await current().put(`/sessions/${id}/labels/final`, { iterationIndex })),
    move: (id, indices, to) => current().post(`/sessions/${id}/moves`, { indices, to }),
  };
}
