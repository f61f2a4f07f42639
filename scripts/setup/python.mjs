import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { announce, attempt, outputOf, root, step } from './process.mjs'
import { unlessDone } from './stamp.mjs'

const isWindows = process.platform === 'win32'
const tools = join(root, '.venv')
const trainer = join(root, 'training', 'plm_icd')

/** @param {string} environment */
const pythonIn = (environment) => join(environment, isWindows ? 'Scripts/python.exe' : 'bin/python')

/** @param {string} environment */
function createWithVenv(environment) {
  const system = ['python3', 'python', 'py'].find((name) => outputOf(name, ['--version'])?.startsWith('Python 3'))
  if (!system) throw new Error('The full tests need Python 3. Install it and run them again.')
  step(system, ['-m', 'venv', environment])
}

/** On Linux, PyPI's PyTorch brings gigabytes of GPU libraries, which the tests never use. @param {string} environment */
function createWithCpuTorch(environment) {
  const packages = ['-c', 'conda-forge', 'pytorch-cpu=2.14.1', 'pip']
  if (process.platform !== 'linux' || !attempt('micromamba', ['create', '-q', '-y', '-p', environment, ...packages]))
    createWithVenv(environment)
}

/** @param {string} environment @param {string[]} requirements @param {(environment: string) => void} create */
function ensureEnvironment(environment, requirements, create) {
  const interpreter = pythonIn(environment)
  const wanted = requirements.map((path) => readFileSync(path, 'utf8')).join('')
  unlessDone(join(environment, '.leadterm-stamp'), wanted, () => {
    announce(`installing Python packages into ${environment}`)
    if (!existsSync(interpreter)) create(environment)
    const lists = requirements.flatMap((path) => ['--requirement', path])
    step(interpreter, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', ...lists])
  })
  return interpreter
}

/** The interpreter that has the packages of requirements.txt. */
export const python = pythonIn(tools)

export const ensurePython = () => ensureEnvironment(tools, [join(root, 'requirements.txt')], createWithVenv)

/** The interpreter that has PyTorch and the linters. It is large, so only the trainer's test asks for it. */
export const ensureTrainer = () =>
  ensureEnvironment(
    join(trainer, '.venv'),
    ['requirements.txt', 'requirements-lint.txt'].map((name) => join(trainer, name)),
    createWithCpuTorch,
  )
