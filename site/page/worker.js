/** @file Answers one request at a time with the library, whose side of this is site/src/lib.rs. */

const [HEAD, BODY] = [0, 1];

/** A module never gives memory back, so a worker that has more than this is not used again. */
const MOST_BYTES_KEPT = 64 * 2 ** 20;

const imports = {
  worker: {
    milliseconds: () => performance.now(),
    allow: (/** @type {number} */ allowed) => postMessage({ allowed }),
  },
};

/** @type {any} */
let library;

/** @param {number} buffer */
const bytesOf = (buffer) =>
  new Uint8Array(
    library.memory.buffer,
    library.buffer_address(buffer) >>> 0,
    library.buffer_length(buffer),
  );

/**
 * @param {number} buffer
 * @param {Uint8Array} bytes
 */
function write(buffer, bytes) {
  library.buffer_resize(buffer, bytes.length);
  bytesOf(buffer).set(bytes);
}

/** @param {MessageEvent<{ module: WebAssembly.Module, route: string, body: ArrayBuffer }>} event */
onmessage = ({ data: { module, route, body } }) => {
  library ??= new WebAssembly.Instance(module, imports).exports;
  write(HEAD, new TextEncoder().encode(route));
  write(BODY, new Uint8Array(body));
  const ok = !!library.answer(crypto.getRandomValues(new Uint32Array(1))[0]);
  postMessage({
    ok,
    type: new TextDecoder().decode(bytesOf(HEAD)),
    body: bytesOf(BODY).slice(),
    isSpent: library.memory.buffer.byteLength > MOST_BYTES_KEPT,
  });
};
