import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  stylistic.configs.customize({ semi: true, braceStyle: '1tbs', arrowParens: true }),
  {
    languageOptions: { globals: globals.browser },
    rules: {
      'eqeqeq': ['error', 'smart'],
      'no-var': 'error',
      '@stylistic/list-style': 'off',
      'prefer-const': 'error',
      '@stylistic/max-len': ['error', { code: 100, ignoreUrls: true, ignoreRegExpLiterals: true }],
    },
  },
  { ignores: ['web/**'], languageOptions: { globals: globals.node } },
];
