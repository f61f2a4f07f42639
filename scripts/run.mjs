// The entry point of every npm script. It runs on plain Node with no packages, and does whatever set-up its task still needs.
import { spawnSync } from 'node:child_process'
import { join, resolve } from 'node:path'
import { ensureBuild } from './setup/build.mjs'
import { ensureCodeBook } from './setup/code-book.mjs'
import { ensurePackages } from './setup/packages.mjs'
import { announce, asNode, root } from './setup/process.mjs'
import { ensurePython } from './setup/python.mjs'
import { ensureRuntime } from './setup/runtime.mjs'

const [taskName = '', ...taskArguments] = process.argv.slice(2)

// npm moves to the package's root, but a relative path means what it did where the user typed it.
const typedIn = process.env.INIT_CWD ?? root
for (const name of ['LEADTERM_HOME', 'LEADTERM_REFERENCE']) {
  const path = process.env[name]
  if (path) process.env[name] = resolve(typedIn, path)
}

/** Ends this script with the command's exit code if it fails. @param {string} command @param {string[]} args @param {import('./setup/process.mjs').Options} [options] */
function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options })
  if (error) throw error
  if (status !== 0) process.exit(status ?? 1)
}

/** @param {string} electron */
function tasksFor(electron) {
  /** @param {string} script @param {string[]} args */
  const tool = (script, ...args) => run(electron, [join('node_modules', script), ...args], asNode())
  const tasks = {
    build() {
      ensureBuild(electron, 'main')
      ensureBuild(electron, 'window')
    },
    start() {
      tasks.build()
      ensureCodeBook(electron)
      const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
      // Chromium refuses to start its sandbox as root.
      run(electron, [root, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...taskArguments], { env })
    },
    cli() {
      ensureBuild(electron, 'main')
      const needsNoBook = /^(reference install|help|$)|(^| )(-h|--help)( |$)/.test(taskArguments.join(' '))
      if (!needsNoBook) ensureCodeBook(electron)
      run(electron, [join(root, 'out', 'main', 'cli.js'), ...taskArguments], { ...asNode(), cwd: typedIn })
    },
    /** Runs a TypeScript file of the project, such as a benchmark. */
    script() {
      ensureBuild(electron, 'main')
      ensureCodeBook(electron)
      run(electron, taskArguments, asNode())
    },
    format: () => tool('@biomejs/biome/bin/biome', 'check', '--write', ...taskArguments),
    lint() {
      tool('@biomejs/biome/bin/biome', 'check', '--error-on-warnings')
      tool('typescript/bin/tsc')
      tool('dependency-cruiser/bin/dependency-cruiser.mjs', 'src')
    },
    unit() {
      ensureBuild(electron, 'main')
      tool('vitest/vitest.mjs', 'run', '--project', 'unit', ...taskArguments)
    },
    e2e() {
      tasks.build()
      const playwright = ['node_modules/@playwright/test/cli.js', 'test', ...taskArguments]
      if (process.platform !== 'linux' || process.env.DISPLAY) run(electron, playwright, asNode())
      else
        run('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1920x1080x24', electron, ...playwright], asNode())
    },
    test() {
      tasks.lint()
      tasks.unit()
      tasks.e2e()
    },
    full() {
      ensureBuild(electron, 'main')
      ensureCodeBook(electron)
      ensurePython()
      tool('vitest/vitest.mjs', 'run', '--project', 'full', ...taskArguments)
    },
  }
  return tasks
}

try {
  ensurePackages()
  const task = new Map(Object.entries(tasksFor(ensureRuntime()))).get(taskName)
  if (!task) throw new Error(`there is no task called "${taskName}"`)
  task()
} catch (error) {
  announce(error instanceof Error ? error.message : String(error))
  process.exitCode = 1
}
