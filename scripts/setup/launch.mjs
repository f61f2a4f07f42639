// Starts the built app, for a checkout and for a package that npm installed alike.
import { join } from 'node:path'
import { ensureCodeBook } from './code-book.mjs'
import { asNode, cacheFolder, root, run } from './process.mjs'

/** An installed package's own folder may be read-only. */
const USER_RECORDS = join(cacheFolder, 'leadterm')

/** @param {string} electron @param {string[]} args */
export function openWindow(electron, args, recordFolder = USER_RECORDS) {
  ensureCodeBook(electron, recordFolder)
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
  // Chromium refuses to start its sandbox as root.
  run(electron, [root, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...args], { env })
}

/** @param {string} electron @param {string[]} args */
export function runCommand(electron, args, recordFolder = USER_RECORDS, cwd = process.cwd()) {
  const needsNoBook = /^(reference install|help|$)|(^| )(-h|--help|-V|--version)( |$)/.test(args.join(' '))
  if (!needsNoBook) ensureCodeBook(electron, recordFolder)
  run(electron, [join(root, 'out', 'main', 'cli.js'), ...args], { ...asNode(), cwd })
}
