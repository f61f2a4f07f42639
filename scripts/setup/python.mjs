import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { announce, outputOf, root, step } from './process.mjs'
import { unlessDone } from './stamp.mjs'

const environment = join(root, '.venv')
const requirements = join(root, 'requirements.txt')

/** The interpreter that has the packages of requirements.txt. */
export const python = join(environment, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python')

export function ensurePython() {
  unlessDone(join(environment, '.leadterm-stamp'), readFileSync(requirements, 'utf8'), () => {
    announce('installing the Python tools')
    if (!existsSync(python)) {
      const system = ['python3', 'python', 'py'].find((name) => outputOf(name, ['--version'])?.startsWith('Python 3'))
      if (!system) throw new Error('The full tests need Python 3. Install it and run them again.')
      step(system, ['-m', 'venv', environment])
    }
    step(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '--requirement', requirements])
  })
}
