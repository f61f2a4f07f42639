import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

// The oldest Electron that the app runs on is 41.
const NODE = 'node24'
const CHROME = 'chrome146'

const main = {
  build: {
    target: NODE,
    // What every start loads is bundled: zod alone is a hundred files, most of them unused languages.
    externalizeDeps: { include: ['onnxruntime-node'], exclude: ['zod', 'birpc', 'commander', 'p-queue'] },
    rolldownOptions: {
      input: {
        cli: 'src/main/cli/main.ts',
        'batch-worker': 'src/main/cli/batch-worker.ts',
        'install-code-book': 'scripts/setup/install-code-book.ts',
        app: 'src/main/app/main.ts',
        'store-process': 'src/main/backend/store-process.ts',
        'release-process': 'src/main/backend/release-process.ts',
        'engine-process': 'src/main/backend/engine-process.ts',
      },
    },
  },
}

const window = {
  // A sandboxed preload script cannot be an ES module or load packages.
  preload: {
    build: {
      target: NODE,
      externalizeDeps: false,
      rolldownOptions: { input: 'src/preload/bridge.ts', output: { format: 'cjs' as const } },
    },
  },
  renderer: {
    plugins: [react()],
    build: { target: CHROME, minify: true, assetsInlineLimit: 0, license: { fileName: 'licences.json' } },
  },
}

// Set-up builds the two halves apart, so that the command line never waits for the window's bundle.
const half = process.env.LEADTERM_BUILD
export default defineConfig({ ...(half !== 'window' && { main }), ...(half !== 'main' && window) })
