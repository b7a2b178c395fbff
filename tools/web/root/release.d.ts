// The build puts these at the top of the scripts in this folder.

/** The folder of this release's files, which is named after a hash of them. */
declare const FOLDER: string;
/** The text of index.html. */
declare const PAGE: string;
/** Each file that the page needs, by its path. */
declare const FILES: Record<string, import("../site/download.js").Fingerprint>;
/** The paths among them that a first move does not need. */
declare const SOLVER_FILES: string[];
