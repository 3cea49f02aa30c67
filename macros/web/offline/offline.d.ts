// What the build tells the service worker and the page, and what they tell each other.

/** One version of the site. A tab that an earlier release opened has only `version` and `files`. */
export interface Version {
  version: string;
  /** The files that are stored one by one. */
  files: Record<string, [hash: string, type: string]>;
  /** The paths in each pack, by its hash. */
  packs?: Record<string, string[]>;
  /** The hash of each file that is stored only when first seen, or on request. */
  large?: Record<string, string>;
  /** By a file name's ending. */
  types?: Record<string, string>;
}

/** Where a file is stored: under `hash`, by itself or in a pack with others. */
export interface Entry {
  path: string;
  hash: string;
  type: string;
  kind: "single" | "packed" | "large";
}

/** In bytes, but for the count. */
export interface Sizes {
  download: number;
  /** On the device, where nothing is compressed. */
  stored: number;
  largeCount: number;
  large: number;
  zip: number;
  zipIsWhole: boolean;
}

export interface Question {
  /** The page's. */
  version: string;
  /** Addresses that the page has loaded. */
  seen?: string[];
  /** Whether the reader has asked for every large file. */
  wantsAll?: boolean;
}

export interface Reply {
  /** The worker's. */
  version?: string;
  /** Whether the page's version is stored too. */
  isKnown?: boolean;
  /** Why the site is not whole. */
  problem?: string;
}

export interface LargeProgress {
  stored: number;
  isStoring: boolean;
  problem?: string;
}
