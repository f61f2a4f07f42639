import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { announce, root, step } from './process.mjs'
import { unlessDone } from './stamp.mjs'

export function ensurePackages() {
  const npm = process.env.npm_execpath
  unlessDone(
    join(root, 'node_modules', '.leadterm-stamp'),
    readFileSync(join(root, 'package-lock.json'), 'utf8'),
    () => {
      if (!npm) throw new Error('Run this through npm, as in `npm start`.')
      announce('installing packages')
      // Every native module ships its binary; install scripts would only compile them again or fetch GPU libraries.
      // `npm install --global` of a git address passes its flag down to here.
      const flags = '--global=false --no-save --include=dev --ignore-scripts --loglevel=error'
      step(process.execPath, [npm, 'install', ...flags.split(' ')])
    },
  )
}
