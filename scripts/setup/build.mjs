import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { announce, asNode, root, step } from './process.mjs'
import { unlessDone } from './stamp.mjs'

/** @param {string[]} folders */
function fingerprint(folders) {
  const sources = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  )
  return [...sources, 'package-lock.json', 'electron.vite.config.ts']
    .filter((path) => !/\.test\.tsx?$/.test(path))
    .map((path) => `${path} ${statSync(join(root, path)).mtimeMs}`)
    .join('\n')
}

const SOURCES = {
  main: ['src/main', 'src/shared', 'scripts/setup'],
  window: ['src/preload', 'src/renderer', 'src/shared'],
}

/** Builds one half of the app if its sources changed. The command line needs only `main`. @param {string} electron @param {keyof typeof SOURCES} half */
export function ensureBuild(electron, half) {
  unlessDone(join(root, 'out', `${half}.stamp`), fingerprint(SOURCES[half]), () => {
    announce(`building (${half})`)
    const env = { ...asNode().env, LEADTERM_BUILD: half }
    step(
      electron,
      ['node_modules/electron-vite/bin/electron-vite.js', 'build', '--logLevel', 'error', '--ignoreConfigWarning'],
      { env },
    )
  })
}
