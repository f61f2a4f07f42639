import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const STRACE = '/usr/bin/strace'
export const canTrace = process.platform === 'linux' && existsSync(STRACE)

const CALLS = 'execve,connect,sendto,sendmsg,sendmmsg,open,openat,creat,rename,renameat,renameat2'

/** Records what every process of the app asks of the kernel. Launch the app with `executablePath`. */
export class SystemCalls {
  readonly executablePath: string
  readonly #log: string

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true })
    this.#log = join(folder, 'strace.log')
    this.executablePath = join(folder, 'traced-electron')
    // -D leaves the app as the process that the test started, and -s 0 keeps data out of the log but not paths.
    const command = `exec ${STRACE} -D -f --seccomp-bpf -qq -s 0 -e signal=none -e trace=${CALLS} -o "${this.#log}"`
    writeFileSync(this.executablePath, `#!/bin/sh\n${command} "${process.execPath}" "$@"\n`, { mode: 0o755 })
  }

  get #lines() {
    return readFileSync(this.#log, 'utf8').split('\n')
  }

  /** Each attempt to reach an internet address, loopback and name servers included, whether or not it worked. */
  get connections() {
    return this.#lines.filter((line) => /(connect|send\w+)\(.*sa_family=AF_INET/.test(line))
  }

  /** Every path that was opened for writing, or renamed to. */
  get writtenPaths() {
    const writes = this.#lines.filter((line) => /O_WRONLY|O_RDWR|\b(creat|rename\w*)\(/.test(line))
    const paths = writes.flatMap((line) => Array.from(line.matchAll(/"([^"]+)"/g), ([, path]) => path))
    return [...new Set(paths)].filter((path) => !/^\/(proc|sys|dev(?!\/shm))\//.test(path))
  }
}
