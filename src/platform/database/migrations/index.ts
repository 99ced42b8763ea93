import { Sessions1798156800000 } from './1798156800000-sessions.js';
import { PromptIndex1798160400000 } from './1798160400000-prompt-index.js';
import { ImageHolds1798164000000 } from './1798164000000-image-holds.js';
import { ApiKeys1798182000000 } from './1798182000000-api-keys.js';
import { Provenance1798300000000 } from './1798300000000-provenance.js';
import { HiddenSessions1798310000000 } from './1798310000000-hidden-sessions.js';
import { Thumbnails1798320000000 } from './1798320000000-thumbnails.js';
import { ImageKeys1798500000000 } from './1798500000000-image-keys.js';
import { Search1798600000000 } from './1798600000000-search.js';
import { FacetCounts1798620000000 } from './1798620000000-facet-counts.js';
import { SnapshotReads1798630000000 } from './1798630000000-snapshot-reads.js';
import { Secrets1798700000000 } from './1798700000000-secrets.js';
import { RewritesAndRollbacks1798710000000 } from './1798710000000-rewrites-and-rollbacks.js';
import { RunningServices1798720000000 } from './1798720000000-running-services.js';
import { SearchRows1798750000000 } from './1798750000000-search-rows.js';
import { DropSnapshotReads1798760000000 } from './1798760000000-drop-snapshot-reads.js';
import { Activity1798800000000 } from './1798800000000-activity.js';
import { Metadata1798900000000 } from './1798900000000-metadata.js';
import { RerunsAndFolders1798910000000 } from './1798910000000-reruns-and-folders.js';
import { Meaning1798920000000 } from './1798920000000-meaning.js';
import { Namespaces1798930000000 } from './1798930000000-namespaces.js';

/** Listed by name: TypeORM would misread a folder's path that holds brackets as a glob. */
export const MIGRATIONS = [
  Sessions1798156800000,
  PromptIndex1798160400000,
  ImageHolds1798164000000,
  ApiKeys1798182000000,
  Provenance1798300000000,
  HiddenSessions1798310000000,
  Thumbnails1798320000000,
  ImageKeys1798500000000,
  Search1798600000000,
  FacetCounts1798620000000,
  SnapshotReads1798630000000,
  Secrets1798700000000,
  RewritesAndRollbacks1798710000000,
  RunningServices1798720000000,
  SearchRows1798750000000,
  DropSnapshotReads1798760000000,
  Activity1798800000000,
  Metadata1798900000000,
  RerunsAndFolders1798910000000,
  Meaning1798920000000,
  Namespaces1798930000000,
];
