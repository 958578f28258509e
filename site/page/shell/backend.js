/**
 * @file Carries a request to the library in a worker, in place of the page's file of this name.
 *
 * Each request has a worker to itself, so a quick one never queues behind a slow one, and ending
 * the worker cancels it.
 */

/** How long a request may overrun its timeout, to say what it has found so far. */
const GRACE_MS = 3000;
const MOST_IDLE = 2;

/** @type {Worker[]} */
const idle = [];

/**
 * Held from the start, so that this page needs no file once a new version has replaced its own.
 * @type {Promise<{ module: WebAssembly.Module, script: string }> | null}
 */
let loaded = load();

function load() {
  const loading = Promise.all([fetched("library.wasm"), fetched("worker.js")]).then(
    async ([library, script]) => ({
      module: await WebAssembly.compile(library),
      script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    }),
  );
  loading.catch(() => (loaded = null));
  return loading;
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @param {string} code
 * @param {string} message
 */
const refusal = (code, message) => Response.json({ error: { code, message } }, { status: 500 });

/**
 * @param {string} route with its query, if it has one
 * @param {Blob | undefined} content
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<Response>} with the refusal as its body unless it is `ok`
 */
export async function send(route, content, signal) {
  const { module, script } = await (loaded ??= load()).catch((cause) => {
    throw new Error("the solver could not be loaded; check the connection and try again", {
      cause,
    });
  });
  const body = await (content ?? new Blob()).arrayBuffer();
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script);
  let [timer, isFit, abort] = [0, false, () => {}];
  try {
    return await new Promise((resolve, reject) => {
      const overrun = () => resolve(refusal("timeout", "it took too long; try again"));
      worker.onmessage = ({ data: { allowed, ok, type, body, isSpent } }) => {
        if (allowed) return (timer = setTimeout(overrun, allowed + GRACE_MS));
        isFit = !isSpent;
        resolve(new Response(body, { status: ok ? 200 : 500, headers: { "Content-Type": type } }));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(refusal("internal", "killer-batch failed on this request, or ran out of memory"));
      };
      abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      worker.postMessage({ module, route, body }, [body]);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    if (isFit && idle.length < MOST_IDLE) idle.push(worker);
    else worker.terminate();
  }
}
