// What the build tells the page, and what the page and the worker tell each other.

export interface Runtime {
  /** For each part, its file's name: the part's own, a dot, and the hash of its content. */
  parts: Record<string, string>;
  /** The worker's source. */
  worker: string;
  /** Changes with all that a snapshot depends on. */
  snapshot: string;
}

export interface Settings extends Omit<Runtime, "worker"> {
  /** The address of start.js. */
  base: string;
  /** Passes over the browser's cache, which may hold the error page that spoiled the last attempt. */
  afresh: boolean;
  /** False once a worker that restored a snapshot has been lost. */
  trustsSnapshot: boolean;
}

export interface Question {
  /** As JSON. */
  request: string;
  /** The game, if the request is for one of its calculators. */
  game?: string;
  isRepeatable: boolean;
}

export type ToWorker = { question: Question } | { script: string; payload?: string; failure?: string };

export type FromWorker =
  | { restoring: true }
  | { ready: true; avoidsWasmGc: boolean }
  | { isWorking: boolean }
  | { reply: string }
  | { error: string }
  | { crashed: string }
  | { wantsScript: string }
  | { downloaded: string; content: ArrayBuffer }
  | { complete: true };
