import js from '@eslint/js';
import globals from 'globals';

/** Lets the parser read `%Intrinsic(...)` in tests, with every column left where it was. */
const nativesSyntax = {
  /** @param {string} text */
  preprocess: (text) => [text.includes('--allow-natives-syntax') ? text.replace(/%(?=[A-Z]\w+\()/g, '+') : text],
  /** @param {{message: string}[][]} messages */
  postprocess: (messages) => messages.flat(),
};

const intrinsics = ['PrepareFunctionForOptimization', 'OptimizeFunctionOnNextCall', 'DeoptimizeFunction',
  'NeverOptimizeFunction', 'GetOptimizationStatus', 'HaveSameMap', 'DebugPrint'];

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, Temporal: 'readonly' } },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-control-regex': 'off',
      'no-empty': ['error', { allowEmptyCatch: true }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all', ignoreReadBeforeAssign: true }],
    },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: ['runtime/**'],
    // The type checker knows the `$` internals, and reports any that is not declared.
    rules: { 'no-undef': 'off', 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
  {
    files: ['runtime/node/**', 'runtime/builtins/intl/**'],
    ignores: ['runtime/node/start/originals.js'],
    rules: {
      'no-restricted-syntax': ['error', {
        selector: 'NewExpression[callee.name=/^(Weak)?(Map|Set)$/][arguments.length>0]',
        message: 'This calls methods that a program can replace; see internal/collections.js.',
      }],
    },
  },
  {
    // These are pieces of the generated programs, whose other pieces use and assign their variables.
    files: ['tests/fuzz/fixtures/**'],
    rules: { 'no-unused-vars': 'off', 'prefer-const': 'off', 'no-setter-return': 'off', 'no-sparse-arrays': 'off' },
  },
  {
    files: ['tests/js/**', 'samples/**'],
    processor: nativesSyntax,
    languageOptions: { globals: Object.fromEntries(intrinsics.map((name) => [name, 'readonly'])) },
  },
];
