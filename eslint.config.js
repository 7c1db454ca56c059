import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["js/src/**"], languageOptions: { globals: { ...globals.worker, process: "readonly" } } },
  { files: ["js/build/**", "js/tests/**", "js/benches/**"], languageOptions: { globals: globals.node } },
];
