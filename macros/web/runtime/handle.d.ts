/** The page's handle on Python. It fires "change" when `state` changes. */
export interface Python extends EventTarget {
  readonly state: "loading" | "ready" | "failed";
  /** Why it failed. */
  readonly error: Error | null;
  /**
   * Answers come in order. It rejects if Python cannot load, raises, crashes or is stuck on this request.
   * The worker may warm up on a request that `isRepeatable`.
   */
  call(request: Message, options?: { isRepeatable?: boolean }): Promise<Message>;
  /** Starts again after a failure. */
  retry(): void;
}
