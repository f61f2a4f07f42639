import { execFile } from 'node:child_process'

/** Runs the built command line. */
export function leadterm(args, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 1e8 }
    execFile(process.execPath, ['out/main/cli.js', ...args], options, (error, stdout, stderr) => {
      const rows = () =>
        stdout
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      resolve({ exitCode: error?.code ?? 0, stdout, stderr, rows })
    })
  })
}
