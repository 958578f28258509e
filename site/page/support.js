/** @file Tells a browser that cannot run the page so. It is written for old browsers. */

(function () {
  function canRun() {
    // The least module with a vector instruction: (func (result v128) (i8x16.splat (i32.const 0)))
    const vectors = [
      0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253,
      15, 11,
    ];
    try {
      new WebAssembly.Module(new Uint8Array(vectors));
      // Of all that the page uses, browsers gained this last.
      return typeof Worker === "function" && CSS.supports("color", "light-dark(red, red)");
    } catch (_) {
      return false;
    }
  }

  if (canRun()) return;
  document.addEventListener("DOMContentLoaded", function () {
    const message = document.createElement("p");
    message.id = "unsupported";
    message.className = "card";
    message.setAttribute("role", "alert");
    message.textContent =
      "This browser cannot run killer-batch. It needs one from mid-2024 or later, with " +
      "WebAssembly switched on: a lockdown or strict security mode switches that off.";
    Array.prototype.forEach.call(
      document.body.children,
      function (/** @type {HTMLElement} */ part) {
        part.style.display = "none";
      },
    );
    document.body.appendChild(message);
  });
})();
