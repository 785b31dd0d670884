/** A digest of the compiled runtime, set by the build. Memos written by another build are not read. */
declare const BUILD_ID: string;

/** The package's version, set by the build. */
declare const VERSION: string;
