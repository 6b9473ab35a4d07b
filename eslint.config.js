import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import globals from 'globals';
import typescript from 'typescript-eslint';

const ELECTRON = ['electron', 'electron/*'];
const NODE = ['node:*'];
const RENDERER = ['**/renderer/**', 'vue'];
const MAIN = ['@engine/*', '**/engine/**', '**/cli/**', '**/main/**'];
const ABOVE_ENGINE = ['**/main/**', '**/cli/**', ...RENDERER, ...ELECTRON];
const RAW_IPC = {
  name: 'electron',
  importNames: ['ipcMain', 'ipcRenderer'],
  message: 'Add a call to shared/ipc/contract.ts instead.',
};

/** Imports point inward. Each layer lists what it may not import. */
const layer = (files, barred, { ignores = [], paths = [] } = {}) => ({
  files,
  ignores,
  rules: {
    'no-restricted-imports': ['error', { paths, patterns: [{ group: barred, message: 'That is an outer layer.' }] }],
  },
});

/** The core's folders, from the innermost. Each may import only those before it. */
const CORE = [
  'data',
  'wasm',
  'features',
  'classifier',
  'descent',
  'fcm',
  'mixture',
  'neighbours',
  'groups',
  'model',
  'surrogates',
  'measures',
  'choose',
  'fit',
  'steer',
];
const OUTSIDE_CORE = ['@shared/*', '**/shared/**', ...MAIN, ...RENDERER, ...NODE, ...ELECTRON];

const COMPONENTS = {
  selector: "MemberExpression[property.name='centers']:matches([object.name='model'], [object.property.name='model'])",
  message: 'These are the centres of components. Use centersOf or clusterCount, which are of the groups.',
};

function coreLayer(name, at) {
  const later = [...CORE.slice(at + 1), 'forecast', 'diagnose', 'stability'].filter(
    (own) => name !== 'fit' || own !== 'forecast',
  );
  const [files, up] = ['model', 'fit'].includes(name) ? [`src/core/${name}.ts`, '.'] : [`src/core/${name}/**`, '..'];
  return layer([files], [...later.flatMap((own) => [`${up}/${own}`, `${up}/${own}/*`]), '@core/*', ...OUTSIDE_CORE]);
}

export default typescript.config(
  { ignores: ['out/', 'dist/', 'test-results/', '**/*.generated.ts'] },
  js.configs.recommended,
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  // Parts of these files run inside the page.
  {
    files: ['tests/window/**', 'tests/support/app.js', 'bench/window.js', 'scripts/manual/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['src/**/*.{ts,vue}', '*.config.ts'],
    ignores: ['src/kernel/**'],
    extends: [typescript.configs.strictTypeChecked, vue.configs['flat/recommended']],
    languageOptions: {
      parserOptions: {
        parser: typescript.parser,
        project: ['tsconfig.core.json', 'tsconfig.node.json', 'tsconfig.web.json'],
        extraFileExtensions: ['.vue'],
      },
    },
    rules: {
      'no-undef': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      // Enums are kept in typed arrays, and come back as numbers.
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
      '@typescript-eslint/no-unsafe-enum-assignment': 'off',
      'vue/require-default-prop': 'off',
    },
  },
  // AssemblyScript has types of its own, which its compiler checks.
  { files: ['src/kernel/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['src/**/*.{ts,vue}'],
    ignores: ['src/{core,kernel}/**'],
    rules: { 'no-restricted-syntax': ['error', COMPONENTS], 'vue/no-restricted-syntax': ['error', COMPONENTS] },
  },
  layer(['src/core/**'], OUTSIDE_CORE),
  ...CORE.map(coreLayer),
  layer(['src/shared/**'], [...MAIN, ...RENDERER, ...NODE, ...ELECTRON]),
  layer(['src/engine/**'], ABOVE_ENGINE),
  layer(['src/engine/outputs/**'], ['**/batch/**', ...ABOVE_ENGINE]),
  layer(['src/engine/{tables,images,files}/**'], ['**/outputs/**', '**/batch/**', ...ABOVE_ENGINE]),
  layer(['src/cli/**'], ['**/main/**', ...RENDERER, ...ELECTRON]),
  layer(['src/main/**'], ['**/cli/**', ...RENDERER], {
    ignores: ['src/main/ipc.ts'],
    paths: [RAW_IPC],
  }),
  layer(['src/preload/**'], [...MAIN, ...RENDERER, ...NODE]),
  layer(['src/renderer/**'], [...MAIN, '@core/wasm/*', '@core/fit', ...NODE, ...ELECTRON]),
  prettier,
);
