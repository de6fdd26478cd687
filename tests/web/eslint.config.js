import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, createGame: "readonly" } },
    rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 110] },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
