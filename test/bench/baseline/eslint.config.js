const js = require('@eslint/js');

module.exports = [
  js.configs.recommended,
  {
    languageOptions: {
      sourceType: 'commonjs',
      globals: { console: 'readonly', process: 'readonly' },
    },
  },
  {
    files: ['wall.js'],
    languageOptions: {
      sourceType: 'script',
      globals: Object.fromEntries(
        ['AbortController', 'DOMParser', 'clearTimeout', 'document', 'fetch', 'setTimeout'].map(
          (name) => [name, 'readonly'],
        ),
      ),
    },
  },
];
