import { join } from 'node:path'
import { createBirpc } from 'birpc'
import { utilityProcess } from 'electron'
import { Failure } from '../../shared/failure.ts'

interface Utility {
  entry: string
  /** What the calls that were waiting are told when the process ends. */
  lostMessage: string
  offers: object
  onExit?(): void
}

function start<Api extends object>({ entry, lostMessage, offers, onExit }: Utility) {
  const child = utilityProcess.fork(join(import.meta.dirname, `${entry}.js`), [], { serviceName: `Leadterm ${entry}` })
  const api = createBirpc<Api, object>(offers, {
    post: (message) => child.postMessage(message),
    on: (receive) => child.on('message', receive),
    timeout: -1,
  })
  child.once('exit', () => {
    api.$close(new Failure(lostMessage))
    onExit?.()
  })
  return { api, child }
}

/** Returns a getter that starts the process on first use, and again after it has ended. */
export function utility<Api extends object>(options: Utility) {
  let running: ReturnType<typeof start<Api>> | undefined
  return () => {
    if (!running || running.api.$closed) running = start<Api>(options)
    return running.api
  }
}

/** Returns a way to call a process that lives only while a call is waiting, and so gives its memory back. */
export function briefUtility(options: Utility) {
  type Api = Record<string, (...input: unknown[]) => unknown>
  let running: (ReturnType<typeof start<Api>> & { calls: number }) | undefined
  return async (name: string, ...input: unknown[]): Promise<unknown> => {
    if (!running?.calls || running.api.$closed) running = { ...start<Api>(options), calls: 0 }
    const called = running
    called.calls++
    try {
      return await called.api.$call(name, ...input)
    } finally {
      if (--called.calls === 0) called.child.kill()
    }
  }
}
