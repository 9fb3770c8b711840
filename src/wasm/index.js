// The package's main entry, which is ready once it is imported.
import { load } from './load.js';

export const { compile, link, version } = await load();
