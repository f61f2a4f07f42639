import { defineConfig } from 'vitest/config'

const common = { setupFiles: 'test/support/seed.ts', testTimeout: 120_000, hookTimeout: 120_000 }

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...common,
          name: 'unit',
          include: ['{src,test,scripts}/**/*.test.ts'],
          exclude: ['**/*.full.test.ts'],
          globalSetup: 'test/support/small-home.ts',
        },
      },
      // These run on the whole releases that set-up installed.
      { test: { ...common, name: 'full', include: ['{src,test,training}/**/*.full.test.ts'] } },
    ],
  },
})
