import { execFile } from 'node:child_process'

const HEAP_MEGABYTES = 1024
/** Far more than linear work needs on a busy machine, and far less than quadratic work would. */
const SECONDS = 110

/** Runs the built command line under a cap on memory and time. A run that passes either has a `signal`. */
export function capped(...args) {
  return new Promise((resolve) => {
    const command = [`--max-old-space-size=${HEAP_MEGABYTES}`, 'out/main/cli.js', ...args]
    const options = { timeout: SECONDS * 1000, killSignal: 'SIGKILL', maxBuffer: 1e8 }
    execFile(process.execPath, command, options, (error, stdout, stderr) =>
      resolve({ signal: error?.signal ?? null, exitCode: error?.code ?? 0, output: stdout + stderr }),
    )
  })
}
