import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import hooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

/** The folders of src, top to bottom. A folder imports only from the ones after it. */
const LAYERS = [
  'cli',
  'mcp',
  'library',
  'comparison',
  'resolution',
  'sessions',
  'generators',
  'images',
  'platform',
];
/** Algorithms, which know nothing of Nest or the database. */
const PURE = [
  'library/importing/grouping',
  ...['diff', 'pixels'].map((folder) => `comparison/${folder}`),
  ...['parse', 'languages', 'text', 'plan', 'rank'].map((folder) => `resolution/${folder}`),
  'generators',
];

function importRules(folder) {
  const [layer] = folder.split('/');
  const above = LAYERS.slice(0, LAYERS.indexOf(layer));
  const patterns = [];
  if (above.length > 0) {
    patterns.push({
      regex: `^(\\.\\./)+(${above.join('|')})/`,
      message: `${layer} may import only from the layers below it.`,
    });
  }
  if (PURE.includes(folder)) {
    patterns.push({
      regex: '^(@nestjs/|typeorm$|pg$|(\\.\\./)+platform/(auth|database|config)/)',
      message: 'Algorithms know nothing of Nest or the database.',
    });
  }
  if (layer !== 'images') {
    patterns.push({ regex: '^sharp$', message: 'Only images uses sharp.' });
  }
  const paths = [{ name: '@nestjs/common', importNames: ['forwardRef'] }];
  return {
    files: [`src/${folder}/**/*.ts`],
    ignores: ['**/*.spec.ts', '**/*.fixture.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns, paths }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'coverage']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.spec.ts', '**/*.fixture.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // DTOs are classes only so that they can carry decorators; they are used as plain shapes.
      '@typescript-eslint/no-misused-spread': 'off',
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['web/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'react-hooks': hooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-misused-spread': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]',
          message: 'Prompts and names stay text.',
        },
      ],
    },
  },
  [...LAYERS, ...PURE].map(importRules),
);
