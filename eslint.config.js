import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import globals from "globals";
import { layout } from "./scripts/eslint-layout.js";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-alert": "error",
      "no-eval": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_$" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text stays text: build elements with h().",
        })),
        { property: "randomUUID", message: "Browsers withhold it over plain HTTP: use randomId()." },
      ],
    },
  },
  {
    files: ["client/tablehost_web/**/*.js", "examples/**/*.js"],
    plugins: {
      layout: layout({
        root: fileURLToPath(new URL("client/tablehost_web", import.meta.url)),
        order: ["core", "ui", "table", "map", "campaign", "pages", "games", "languages"],
        independent: "games",
      }),
    },
    rules: { "layout/order": "error", "layout/no-circle": "error" },
  },
];
