// Preloaded, it gives the build's search index the `version` in this module's URL.
import { INDEX_VERSION } from '../../dist/resolution/index/rebuilds.repository.js';

INDEX_VERSION.current = Number(new URL(import.meta.url).searchParams.get('version'));
