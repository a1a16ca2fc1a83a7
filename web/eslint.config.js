import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { "max-len": ["error", 120] } },
  { files: ["site/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["test/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
