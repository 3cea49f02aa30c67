import { runScript } from "../load.js";

/** @import { FromWorker, Question, Runtime, Settings, ToWorker } from "./runtime.d.ts" */

// Far above any calculator's limit on a slow phone. Counted in ticks, which stop while the page is frozen.
const PATIENCE_SECONDS = 15;

/** The page's handle on Python. It fires "change" when `state` changes, and "complete" when `isComplete` does. */
export class Python extends EventTarget {
  /** @type {"loading" | "ready" | "failed"} */
  state = "loading";
  /** @type {Error | null} Why it failed. */
  error = null;
  /** Whether the worker has fetched the parts that the first answer did not need, or has given up on them. */
  isComplete = false;
  /** Whether the worker restored a snapshot. */
  restored = false;
  /** Whether the worker calls Python's C functions through JavaScript. See webkit.js. */
  avoidsWasmGc = false;
  /** @type {Map<string, ArrayBuffer>} The gzipped parts that came from the host, by hash, for the offline copy. */
  downloads = new Map();

  #runtime;
  #base;
  #trustsSnapshot = true;
  /** @type {Worker | null} */
  #worker = null;
  /**
   * The first of these is with the worker, even while it loads, so that the answer never waits for a busy page.
   * @type {{ question: Question, resolve: (reply: Message) => void, reject: (error: Error) => void }[]}
   */
  #queue = [];
  /** @type {number | undefined} Set while Python is running a request. */
  #watchdog;

  /**
   * @param {Runtime} runtime
   * @param {string} base The address of start.js.
   */
  constructor(runtime, base) {
    super();
    this.#runtime = runtime;
    this.#base = base;
    this.#start(false);
    addEventListener("pagehide", () => this.#pause());
    addEventListener("pageshow", (event) => this.#resume(event));
    addEventListener("online", () => this.retry());
  }

  /**
   * Answers come in order. It rejects if Python cannot load, raises, crashes or is stuck on this request.
   * The worker may warm up on a request that `isRepeatable`.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  call(request, { isRepeatable = false } = {}) {
    return new Promise((resolve, reject) => {
      if (this.state === "failed") throw this.error;
      const game = request.ask === "calculate" ? String(request.calculator).split(".")[0] : undefined;
      this.#queue.push({ question: { request: JSON.stringify(request), game, isRepeatable }, resolve, reject });
      if (this.#queue.length === 1) this.#sendNext();
    });
  }

  /** Starts again after a failure. */
  retry() {
    if (this.state === "failed") this.#start(true);
  }

  /** In Firefox, a worker frozen halfway through compiling keeps a thread that later pages then wait for. */
  #pause() {
    if (this.state === "loading") this.#stop();
  }

  /**
   * Leaving the page may also have cut a download short.
   * @param {PageTransitionEvent} event
   */
  #resume({ persisted }) {
    if (this.state === "loading" && !this.#worker) this.#start(false);
    else if (persisted) this.retry();
  }

  /** @param {boolean} afresh */
  #start(afresh) {
    this.restored = this.isComplete = false;
    const { worker: source, ...runtime } = this.#runtime;
    /** @type {Settings} */
    const settings = { ...runtime, base: this.#base, afresh, trustsSnapshot: this.#trustsSnapshot };
    // Not sent as a message: Chromium holds a new worker's messages back until the page has been laid out.
    const script = new Blob([`const SETTINGS=${JSON.stringify(settings)};`, source], { type: "text/javascript" });
    try {
      const worker = this.#worker = new Worker(URL.createObjectURL(script));
      worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
      worker.onerror = ({ message }) => {
        if (worker === this.#worker) this.#lose(new Error(message ?? "The worker did not start"));
      };
      this.#sendNext();
      this.#become("loading");
    } catch (error) {
      this.#fail(/** @type {Error} */ (error));
    }
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#watch(false);
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }

  #sendNext() {
    if (this.#queue.length) this.#post({ question: this.#queue[0].question });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if ("isWorking" in message) this.#watch(message.isWorking);
    else if ("reply" in message) this.#finish()?.resolve(JSON.parse(message.reply));
    else if ("error" in message) this.#finish()?.reject(new Error(message.error));
    else if ("crashed" in message) this.#lose(new Error(message.crashed));
    else if ("wantsScript" in message) this.#runForWorker(message.wantsScript);
    else if ("downloaded" in message) this.downloads.set(message.downloaded, message.content);
    else if ("restoring" in message) this.restored = true;
    else if ("ready" in message) {
      this.avoidsWasmGc = message.avoidsWasmGc;
      this.#become("ready");
    } else {
      this.isComplete = true;
      this.dispatchEvent(new Event("complete"));
    }
  }

  /**
   * In a folder, only the page can load a part.
   * @param {string} script
   */
  #runForWorker(script) {
    runScript(script).then(
      (payload) => this.#post({ script, payload: String(payload) }),
      (error) => this.#post({ script, failure: error.message }),
    );
  }

  /** @param {boolean} isWorking */
  #watch(isWorking) {
    clearInterval(this.#watchdog);
    let waited = 0;
    const tick = () => {
      if (++waited >= PATIENCE_SECONDS) this.#lose(new Error("The calculation took too long, and was stopped"));
    };
    this.#watchdog = isWorking ? setInterval(tick, 1000) : undefined;
  }

  /** Takes the request that is with the worker off the queue, and sends the next. */
  #finish() {
    this.#watch(false);
    const finished = this.#queue.shift();
    this.#sendNext();
    return finished;
  }

  /**
   * A worker that was running is replaced. One that never started would fail again, but for its snapshot.
   * @param {Error} error
   */
  #lose(error) {
    const wasWorking = this.#watchdog !== undefined;
    this.#stop();
    if (this.state !== "ready" && !this.restored) return this.#fail(error);
    if (this.restored) this.#trustsSnapshot = false;
    if (wasWorking) this.#finish()?.reject(error);
    this.#start(false);
  }

  /** @param {Error} error */
  #fail(error) {
    this.error = error;
    for (const { reject } of this.#queue.splice(0)) reject(error);
    this.#become("failed");
  }

  /** @param {Python["state"]} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}
