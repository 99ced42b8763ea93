// Preloaded, it gives the build's search index the `version` in this module's URL.
import { INDEX_PARTS } from '../../dist/search/storage/rebuilds.repository.js';

const version = Number(new URL(import.meta.url).searchParams.get('version'));
for (const part of Object.values(INDEX_PARTS)) part.version = version;
