// ESLint sees only what is below its working directory, so it runs from the top of the repository.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "!.ci/", "dist/", "batak_site/static/vendor/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    ignores: ["batak_site/static/js/engine/*", "tests/**"],
    languageOptions: { globals: { ...globals.browser, htmx: "readonly" } },
  },
  { files: ["batak_site/static/js/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  // The engine touches no page, so it also runs under Node.
  { files: ["batak_site/static/js/engine/*"], languageOptions: { globals: { TextEncoder: "readonly" } } },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: globals.browser } },
];
