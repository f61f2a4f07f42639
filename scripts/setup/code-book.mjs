import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { asNode, outputOf, root } from './process.mjs'

const record = join(root, 'out', 'code-book.stamp')

/** Everything that could make set-up needed again. @param {string} releasesFolder */
const stateOf = (releasesFolder) =>
  JSON.stringify([
    releasesFolder,
    statSync(releasesFolder, { throwIfNoEntry: false })?.mtimeMs,
    statSync(join(root, 'src', 'main', 'reference', 'code-book.ts')).mtimeMs,
    ...['LEADTERM_HOME', 'XDG_DATA_HOME', 'LOCALAPPDATA'].map((name) => process.env[name]),
    homedir(),
  ])

/** Asking the app's own code costs a start of Electron, so it is asked only when something has changed. @param {string} electron */
export function ensureCodeBook(electron) {
  const recorded = existsSync(record) ? readFileSync(record, 'utf8') : ''
  const [lastFolder = '', lastState] = recorded.split('\n')
  if (lastFolder && lastState === stateOf(lastFolder)) return
  const folder = outputOf(electron, [join(root, 'scripts', 'setup', 'install-code-book.ts')], {
    ...asNode(),
    stdio: ['ignore', 'pipe', 2],
  })?.trim()
  if (!folder) throw new Error('the code book could not be set up; the cause is above.')
  writeFileSync(record, `${folder}\n${stateOf(folder)}`)
}
