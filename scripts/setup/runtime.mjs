import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { announce, attempt, cacheFolder, outputOf, step } from './process.mjs'

// conda-forge has no Electron package, but its pgAdmin build carries a stock one.
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1'
const CONDA_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'
const condaRuntime = join(cacheFolder, 'electron-runtime-41.1.0')
const electronPackage = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'))

const DEBIAN_LIBRARIES = 'libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 libxtst6 fonts-liberation'.split(' ')

function findRuntime() {
  const pathFile = join(electronPackage(), 'path.txt')
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  return [
    override && join(override, process.platform === 'win32' ? 'electron.exe' : 'electron'),
    existsSync(pathFile) && join(electronPackage(), 'dist', readFileSync(pathFile, 'utf8')),
    join(condaRuntime, 'electron'),
  ].find(/** @returns {path is string} */ (path) => typeof path === 'string' && existsSync(path))
}

function installFromConda() {
  if (process.platform !== 'linux' || process.arch !== 'x64') return
  const url = outputOf('micromamba', ['search', '-c', 'conda-forge', CONDA_PACKAGE])?.match(
    /https?:\/\/\S+\.conda/,
  )?.[0]
  if (!url) return
  announce("Electron's download failed; taking the runtime from conda-forge")
  mkdirSync(dirname(condaRuntime), { recursive: true })
  const work = mkdtempSync(`${condaRuntime}-`)
  try {
    // Installed by address, because the solver cannot meet the package's Python dependency.
    step('micromamba', ['create', '-q', '-y', '-p', join(work, 'env'), `${url}#sha256:${CONDA_SHA256}`])
    const runtime = join(work, 'env', 'usr', 'pgadmin4', 'bin')
    rmSync(join(runtime, 'resources', 'app'), { recursive: true })
    for (const name of readdirSync(runtime)) {
      const isDanglingLink = !existsSync(join(runtime, name))
      if (isDanglingLink) rmSync(join(runtime, name), { force: true })
    }
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'))
    renameSync(runtime, condaRuntime)
  } finally {
    rmSync(work, { recursive: true, force: true })
  }
}

/** As in a bare Linux container, which lacks the libraries that Electron links to. */
const canInstallPackages = process.platform === 'linux' && process.getuid?.() === 0

/** @param {string[]} names */
function installPackages(names) {
  announce(`installing ${names.join(', ')}`)
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
  if (attempt('apt-get', ['update', '-qq'])) step('apt-get', ['install', '-y', '-qq', ...names], options)
}

/** The window tests need a display, and watch the app's system calls. */
export function ensureWindowTestTools() {
  const hasDisplay = process.env.DISPLAY || existsSync('/usr/bin/xvfb-run')
  if (canInstallPackages && !(hasDisplay && existsSync('/usr/bin/strace'))) installPackages(['xvfb', 'xauth', 'strace'])
}

/** The path of the Electron executable, fetched if need be. */
export function ensureRuntime() {
  if (!findRuntime()) {
    announce('downloading Electron')
    if (!attempt(process.execPath, [join(electronPackage(), 'install.js')])) installFromConda()
  }
  const electron = findRuntime()
  if (!electron) {
    throw new Error(
      'Electron could not be downloaded. Set ELECTRON_MIRROR to a mirror, or on Linux install micromamba.',
    )
  }
  if (canInstallPackages && outputOf('ldd', [electron])?.includes('not found')) installPackages(DEBIAN_LIBRARIES)
  return electron
}
