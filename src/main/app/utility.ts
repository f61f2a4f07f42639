import { join } from 'node:path'
import { type BirpcReturn, createBirpc } from 'birpc'
import { utilityProcess } from 'electron'
import { Failure } from '../../shared/failure.ts'

interface Utility {
  entry: string
  /** What the calls that were waiting are told when the process ends. */
  lostMessage: string
  offers: object
  onExit?(): void
}

/** Returns a getter that starts the process on first use, and again after it has ended. */
export function utility<Api extends object>({ entry, lostMessage, offers, onExit }: Utility) {
  let running: BirpcReturn<Api, object> | undefined

  function start(): BirpcReturn<Api, object> {
    const child = utilityProcess.fork(join(import.meta.dirname, `${entry}.js`), [], {
      serviceName: `Leadterm ${entry}`,
    })
    const api = createBirpc<Api, object>(offers, {
      post: (message) => child.postMessage(message),
      on: (receive) => child.on('message', receive),
      timeout: -1,
    })
    child.once('exit', () => {
      running = undefined
      api.$close(new Failure(lostMessage))
      onExit?.()
    })
    return api
  }

  return () => {
    running ??= start()
    return running
  }
}
