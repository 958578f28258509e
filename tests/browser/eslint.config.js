// Run from the project's root, to which the paths below are relative.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["tests/browser/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["site/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  // Old browsers must be able to parse it, and they need a name after `catch`.
  {
    files: ["site/page/support.js"],
    languageOptions: { ecmaVersion: 2017, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
