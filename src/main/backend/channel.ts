import { type BirpcReturn, createBirpc } from 'birpc'

/** The main process, as a utility process calls it. Nothing times out: a model or a file dialog may take minutes. */
export const connectToMain = <Remote extends object>(local: object): BirpcReturn<Remote, object> =>
  createBirpc<Remote, object>(local, {
    post: (message) => process.parentPort.postMessage(message),
    on: (receive) => process.parentPort.on('message', ({ data }) => receive(data)),
    timeout: -1,
  })
