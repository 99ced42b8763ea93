import { Sessions1798156800000 } from './1798156800000-sessions.js';
import { Provenance1798300000000 } from './1798300000000-provenance.js';
import { Secrets1798700000000 } from './1798700000000-secrets.js';
import { RewritesAndRollbacks1798710000000 } from './1798710000000-rewrites-and-rollbacks.js';
import { RunningServices1798720000000 } from './1798720000000-running-services.js';
import { SearchRows1798750000000 } from './1798750000000-search-rows.js';
import { Activity1798800000000 } from './1798800000000-activity.js';
import { Metadata1798900000000 } from './1798900000000-metadata.js';
import { RerunsAndFolders1798910000000 } from './1798910000000-reruns-and-folders.js';
import { Meaning1798920000000 } from './1798920000000-meaning.js';
import { Namespaces1798930000000 } from './1798930000000-namespaces.js';
import { BulkChanges1798940000000 } from './1798940000000-bulk-changes.js';

/** Listed by name: TypeORM would misread a folder's path that holds brackets as a glob. */
export const MIGRATIONS = [
  Sessions1798156800000,
  Provenance1798300000000,
  Secrets1798700000000,
  RewritesAndRollbacks1798710000000,
  RunningServices1798720000000,
  SearchRows1798750000000,
  Activity1798800000000,
  Metadata1798900000000,
  RerunsAndFolders1798910000000,
  Meaning1798920000000,
  Namespaces1798930000000,
  BulkChanges1798940000000,
];
