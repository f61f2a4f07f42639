import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { asNode, root, step } from './process.mjs'

/** @param {string} electron */
export function ensureCodeBook(electron) {
  if (existsSync(join(process.env.LEADTERM_HOME || `${process.env.HOME}/.local/share/leadterm`, 'releases'))) return
  for (const year of ['fy2026', 'fy2027']) {
    step(electron, ['out/main/cli.js', 'reference', 'install', join(root, '..', 'shared', 'reference', year)], asNode())
  }
}
