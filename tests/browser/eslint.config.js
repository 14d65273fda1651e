// Paths are from the repository's root, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

const WAYS_IN_FOR_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "max-lines": ["error", 320],
    },
  },
  {
    files: ["src/web/assets/**/*.js"],
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...WAYS_IN_FOR_MARKUP.map((property) => ({ property, message: "Use `markup` in dom.js." })),
      ],
    },
  },
  { files: ["tests/browser/*.js", "**/*.cjs"], languageOptions: { globals: globals.node } },
];
