module.exports = [
  require("@eslint/js").configs.recommended,
  // The Things Stack runs nothing newer.
  { files: ["js/**"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["examples/**"], languageOptions: { globals: { console: "readonly" } } },
];
